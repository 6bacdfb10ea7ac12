package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// recall is OPA's cache for one evaluation, backed by a memo. OPA asks it before every rule and call, and tells
// it the result after, so all that is asked in between is what the result depends on.
type recall struct {
	memo *memo
	// others takes the keys of partial rules.
	others topdown.VirtualCache
	// frames has one entry for the evaluation, and one for each "with" under way.
	frames []*frame
}

// frame is what is known under one input.
type frame struct {
	states map[*call]state
	// asked lists the calls made by those that are still running. A nil entry is a partial rule.
	asked []*call
	// attempt numbers the tries to prove a result, so that none fails twice at one call.
	attempt int
	// run evaluates a call under this input. It is nil under a "with", whose input OPA does not show.
	run func(*call) (*ast.Term, error)
}

type state struct {
	value *ast.Term
	known bool
	// start is the length of asked when the call began to run, and failed the attempt that could not prove it.
	start, failed int
}

func newRecall(m *memo, ask func(*call, topdown.VirtualCache) (*ast.Term, error)) topdown.VirtualCache {
	r := &recall{memo: m, others: topdown.NewVirtualCache()}
	var cache topdown.VirtualCache = r
	r.frames = []*frame{{states: make(map[*call]state, 1024), run: func(asked *call) (*ast.Term, error) { return ask(asked, cache) }}}
	return cache
}

func (r *recall) Push() {
	r.others.Push()
	r.frames = append(r.frames, &frame{states: map[*call]state{}})
}

func (r *recall) Pop() {
	r.others.Pop()
	r.frames = r.frames[:len(r.frames)-1]
}

func (r *recall) Keys() []ast.Ref { return r.others.Keys() }

func (r *recall) Get(key ast.Ref) (value *ast.Term, undefined bool) {
	f, asked := r.frames[len(r.frames)-1], r.memo.callOf(key)
	f.asked = append(f.asked, asked)
	if asked == nil {
		return r.others.Get(key)
	}
	f.attempt++
	if value, known := f.prove(asked); known {
		return value, value == nil
	}
	f.states[asked] = state{start: len(f.asked)}
	return nil, false
}

func (r *recall) Put(key ast.Ref, value *ast.Term) {
	f, done := r.frames[len(r.frames)-1], r.memo.callOf(key)
	if done == nil {
		r.others.Put(key, value)
		return
	}
	running := f.states[done]
	if running.known {
		return
	}
	fresh := result{value: value}
	if start := running.start; start > 0 && start <= len(f.asked) && f.asked[start-1] == done {
		if !done.volatile {
			fresh.from, fresh.reusable = f.outcomes(f.asked[start:])
		}
		f.asked = f.asked[:start]
	}
	f.states[done] = state{value: done.keep(fresh), known: true}
}

// prove finds a call's value without running it: from this frame, or from a result whose grounds all still hold.
func (f *frame) prove(asked *call) (*ast.Term, bool) {
	current := f.states[asked]
	if current.known || asked.volatile || current.failed == f.attempt {
		return current.value, current.known
	}
	for _, old := range asked.earlier() {
		if old.reusable && !slices.ContainsFunc(old.from, f.contradicts) {
			f.states[asked] = state{value: old.value, known: true}
			return old.value, true
		}
	}
	current.failed = f.attempt
	f.states[asked] = current
	return nil, false
}

// contradicts runs a call that it cannot prove. That is no waste: the grounds before it hold, so whatever
// asked for it then would ask for it now. And most give what they gave before, which spares all that rests on them.
func (f *frame) contradicts(earlier outcome) bool {
	if _, known := f.prove(earlier.call); !known && f.run != nil {
		before := len(f.asked)
		if value, err := f.run(earlier.call); value == nil && err == nil {
			f.states[earlier.call] = state{known: true}
		}
		f.asked = f.asked[:before]
	}
	now := f.states[earlier.call]
	return !now.known || now.value != earlier.value
}

// outcomes lists what some calls gave, and reports whether that is all that they read. OPA does not tell
// of an undefined function, but the calls that it made are among these.
func (f *frame) outcomes(calls []*call) (from []outcome, complete bool) {
	seen := make(map[*call]bool, len(calls))
	for _, made := range calls {
		current := f.states[made]
		switch {
		case made == nil, made.volatile && !current.known:
			return nil, false
		case current.known && !seen[made]:
			seen[made] = true
			from = append(from, outcome{made, current.value})
		}
	}
	return from, true
}
