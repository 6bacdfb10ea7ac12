package machine

import (
	"go/types"
	"hash/maphash"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

// history is what is remembered of a function's runs. Following every call anew would take time that grows
// exponentially with their depth, so a costly function runs again only for inputs of a new shape.
type history struct {
	runs, steps int
	// active counts the runs that have not returned.
	active int
	// matters says that a run has led to something of note.
	matters bool
	seen    map[shape]*outcome
}

// outcome is what the runs for one shape of inputs did.
type outcome struct {
	when   condition.Cond
	result Value
	// wrote marks the inputs that point to something which was written.
	wrote []bool
}

// The bounds on running a function again. They count work, not time, so that every machine gives the same answer.
const (
	// A function that takes fewer than cheapSteps on average is always run.
	cheapSteps = 150
	// Past closeSteps in all, inputs are alike if their types are.
	closeSteps = 150_000
	// A function that has led to nothing of note in idleSteps, and takes costlySteps on average, is not run again.
	idleSteps, costlySteps = 100_000, 2_000
	mostRecursion          = 2
)

func (m *Machine) unlessSeen(h *history, signature *types.Signature, inputs []Value, run func() Value) Value {
	if h.active >= mostRecursion {
		return unknownResults(signature, Lost)
	}
	measured := func() Value {
		before, noted := m.steps, m.noted
		h.active++
		result := run()
		h.active, h.runs, h.steps = h.active-1, h.runs+1, h.steps+m.steps-before
		h.matters = h.matters || m.noted != noted
		return result
	}
	if h.steps <= h.runs*cheapSteps {
		return measured()
	}
	if !h.matters && h.runs >= rounds && h.steps > max(idleSteps, h.runs*costlySteps) && givesPlainData(signature) {
		m.forget(inputs, slices.Repeat([]bool{true}, len(inputs)))
		return unknownResults(signature, Lost)
	}
	key, when := m.shapeOf(h.steps < closeSteps, inputs...), m.path.when
	known := h.seen[key]
	if known != nil && when.Implies(known.when) {
		if m.forget(inputs, known.wrote); h.matters {
			m.Note()
		}
		return known.result
	}
	start := m.tick()
	latest := &outcome{when: when, result: measured()}
	for _, input := range inputs {
		latest.wrote = append(latest.wrote, input.Where(func(term Term) bool {
			cell, isCell := Unboxed(term).(*Cell)
			return isCell && cell.written > start
		}) != condition.Never)
	}
	result := latest.result
	if known != nil {
		latest.when, latest.result = when.Or(known.when), Join(result.Under(when.AtBest()), known.result.Under(when.AtBest().Not()))
	}
	if h.seen == nil {
		h.seen = map[shape]*outcome{}
	}
	h.seen[key] = latest
	return result
}

// givesPlainData reports whether the types of a function's results say all that a later request needs to know of them.
func givesPlainData(signature *types.Signature) bool {
	for result := range signature.Results().Variables() {
		of := result.Type()
		if holder, holds := of.Underlying().(interface{ Elem() types.Type }); holds {
			of = holder.Elem()
		}
		_, isBasic := of.Underlying().(*types.Basic)
		if !isBasic && !IsError(of) && !IsObject(of) && !strings.HasPrefix(program.FullName(of), "k8s.io/api/") {
			return false
		}
	}
	return true
}

// forget stands in for the writes of a run that is left out, to the objects that the running task has made.
func (m *Machine) forget(inputs []Value, wrote []bool) {
	for i, input := range inputs {
		for _, option := range input {
			if cell, isCell := Unboxed(option.Is).(*Cell); isCell && wrote[i] && IsObject(cell.Type) {
				m.Store(Value{option}, Lost)
			}
		}
	}
}

// shape is a digest of values that leaves out which of two like objects they point to.
type shape uint64

// The bounds on how much of a value its shape takes in.
const (
	shapeDepth = 4
	shapeTerms = 200
)

type shaper struct {
	*Machine
	hash maphash.Hash
	// isClose takes in constants and conditions, and not only types and functions.
	isClose bool
	room    int
}

func (m *Machine) shapeOf(isClose bool, values ...Value) shape {
	s := shaper{Machine: m, isClose: isClose}
	s.hash.SetSeed(m.seed)
	maphash.WriteComparable(&s.hash, m.round)
	for _, value := range values {
		s.room = shapeTerms
		s.value(value, shapeDepth)
	}
	return shape(s.hash.Sum64())
}

func (s *shaper) add(part any) { maphash.WriteComparable(&s.hash, part) }

func (s *shaper) value(value Value, depth int) {
	s.add(len(value))
	for _, option := range value {
		if s.room--; depth > 0 && s.room > 0 {
			if s.isClose {
				s.add(option.When)
			}
			s.term(option.Is, depth)
		}
	}
}

func (s *shaper) term(term Term, depth int) {
	switch term := term.(type) {
	case Boxed:
		s.add(types.TypeString(term.Type, nil))
		s.term(term.Is, depth)
	case *Cell:
		s.cell(term, depth)
	case *Struct:
		s.value(term.base, depth-1)
		s.values(term.fields, depth-1)
	case *List:
		for _, entry := range term.Entries {
			s.value(entry.Cell.whole, depth-1)
		}
	case *closure:
		s.add(term.function)
		s.bindings(term.bindings, depth)
	case *Made:
		s.add(term.Object)
		if term.under != nil && term.made < s.taskStart {
			s.add(term)
		} else {
			s.value(term.Receiver, depth-1)
			s.values(term.Args, depth-2)
		}
	case string, int64, Spliced:
		if s.isClose {
			s.add(term)
		}
	case position:
	default:
		s.add(term)
	}
}

func (s *shaper) values(values []Value, depth int) {
	for _, value := range values {
		s.value(value, depth)
	}
}

// bindings takes in the functions that a closure wraps at any depth, since they say what it does.
func (s *shaper) bindings(values []Value, depth int) {
	for _, value := range values {
		if cell, isCell := value.orLost()[0].Is.(*Cell); isCell && len(value) == 1 && cell.made >= s.taskStart && slices.ContainsFunc(cell.whole, isFunction) {
			s.value(cell.whole, depth)
		} else {
			s.value(value, depth-1)
		}
	}
}

func isFunction(option Option) bool {
	switch Unboxed(option.Is).(type) {
	case *ssa.Function, *closure:
		return true
	default:
		return false
	}
}

// cell takes what was there before the running task by its identity, and anything newer by its content.
func (s *shaper) cell(cell *Cell, depth int) {
	if cell.made < s.taskStart {
		s.add(cell)
		return
	}
	s.value(cell.whole, depth-1)
	for i, part := range cell.parts {
		if part != nil && depth > 1 {
			s.add(i)
			s.cell(part, depth-1)
		}
	}
	if kind := cell.notes[KindNote]; kind != nil {
		s.value(kind.whole, shapeDepth)
	}
}
