package script

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// Limits keep a script from taking the time or the memory that running it would.
const (
	stepLimit  = 200_000
	depthLimit = 200
	textLimit  = 2 << 20
	// bytesPerStep and entriesPerStep price copying, so that one limit bounds all work.
	bytesPerStep   = 512
	entriesPerStep = 16
)

// jump is a way to leave a list of commands early.
type jump int

const (
	breaks jump = iota
	continues
	returns
	exits
)

// departure is a way through the script that waits for its loop, function or shell to end.
type departure struct {
	jump  jump
	state state
	// outer counts the further loops that "break 2" and its like leave first.
	outer int
}

type function struct {
	body   *syntax.Stmt
	source Source
}

type interpreter struct {
	state
	output func(Call) string
	trace  Trace

	source     Source
	line       int
	functions  map[string]function
	running    []*syntax.Stmt
	locals     []string
	traps      []Source
	departures []departure
	// testing is on while a condition's words are expanded.
	testing bool

	steps, depth, branches int
}

func newInterpreter(environment Environment) *interpreter {
	variables := make(map[string]value, len(environment.Variables))
	exported := make(map[string]bool, len(environment.Variables))
	for name, text := range environment.Variables {
		variables[name], exported[name] = value{text}, true
	}
	return &interpreter{output: environment.Output, state: state{
		live: true, variables: variables, exported: exported, files: environment.Files,
		dir: cmp.Or(environment.Dir, "/"), stdin: Unknown, openEnded: !environment.Complete,
	}}
}

// spend counts work, and reports whether there was room for it.
func (in *interpreter) spend(steps int) bool {
	in.steps += steps
	if in.steps > stepLimit || in.depth > depthLimit {
		in.trace.Truncated = true
	}
	return !in.trace.Truncated
}

// bounded gives the text, or Unknown where it is too much to keep.
func (in *interpreter) bounded(text string) string {
	if !in.spend(len(text)/bytesPerStep) || len(text) > textLimit {
		return Unknown
	}
	return text
}

func (in *interpreter) set(name string, elements value) {
	if in.spend(len(in.variables)/entriesPerStep + len(elements)/entriesPerStep) {
		in.variables = with(in.variables, name, elements)
	}
	if in.exportsAll {
		in.export(name)
	}
}

func (in *interpreter) export(name string) {
	if !in.exported[name] && in.spend(len(in.exported)/entriesPerStep) {
		in.exported = with(in.exported, name, true)
	}
}

func (in *interpreter) write(name string, file File) {
	if in.spend(len(in.files) / entriesPerStep) {
		in.files = with(in.files, in.resolve(name), file)
	}
}

func (in *interpreter) print(text string) { in.stdout = in.bounded(in.stdout + text) }

// join adds another way through the script to the present one.
func (in *interpreter) join(other state) {
	in.spend((len(in.variables) + len(in.files)) / entriesPerStep)
	in.state = merge(in.state, other)
}

func (in *interpreter) depart(jump jump) {
	in.departures = append(in.departures, departure{jump: jump, state: in.state})
	in.live = false
}

// catch runs a part of the script, and then joins the ways that left it by one of the jumps.
func (in *interpreter) catch(run func(), jumps ...jump) {
	before := len(in.departures)
	run()
	left := slices.Clone(in.departures[before:])
	in.departures = in.departures[:before]
	for _, way := range left {
		if slices.Contains(jumps, way.jump) && (way.outer == 0 || slices.Contains(jumps, exits)) {
			in.join(way.state)
			continue
		}
		if slices.Contains(jumps, breaks) {
			way.outer = max(way.outer-1, 0)
		}
		in.departures = append(in.departures, way)
	}
}

// subshell runs a part of the script whose variables do not outlast it.
func (in *interpreter) subshell(run func()) {
	outer, functions, locals := in.state, in.functions, in.locals
	in.catch(run, breaks, continues, returns, exits)
	outer.files, outer.stdout, outer.status = in.files, in.stdout, in.status
	in.state, in.functions, in.locals = outer, functions, locals
}

// capture runs a part of the script in a subshell, and gives what it prints.
func (in *interpreter) capture(run func()) string {
	before, testing := in.stdout, in.testing
	in.stdout, in.testing = "", false
	in.subshell(run)
	printed := in.stdout
	in.stdout, in.testing = before, testing
	return printed
}

// span is a run of the trace's calls.
type span struct{ from, to int }

func (in *interpreter) callsOf(run func()) span {
	from := len(in.trace.Calls)
	run()
	return span{from, len(in.trace.Calls)}
}

func (in *interpreter) tolerate(calls span) {
	for i := calls.from; i < calls.to; i++ {
		in.trace.Calls[i].Tolerated = true
	}
}

// branch runs one way of a condition, and reports whether the script gives up there.
// What it calls on its way to a certain failure only explains that failure, so it is tolerated.
func (in *interpreter) branch(from state, run func()) (givesUp bool) {
	in.state = from
	if !in.live {
		return false
	}
	before := len(in.departures)
	in.branches++
	calls := in.callsOf(run)
	in.branches--
	certain := !in.live
	for _, way := range in.departures[before:] {
		if way.jump < returns || way.state.status == success {
			return false
		}
		certain = certain && way.state.status == failure
	}
	if certain {
		in.tolerate(calls)
	}
	return !in.live || in.status == failure
}
