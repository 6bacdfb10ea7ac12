package machine

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

// schedule holds what runs after main: goroutines, and what libraries call back.
type schedule struct {
	tasks     []*task
	scheduled map[shape]*task
	round     int
	// isLater says that a task runs. It began at taskStart by the clock, and was handed over at startedAt.
	isLater   bool
	taskStart int
	startedAt Site
}

type task struct {
	when condition.Cond
	site Site
	run  func()
}

// rounds is how often each task runs.
const rounds = 2

// later schedules a task, unless one with a like function and like inputs is there.
func (m *Machine) later(function Value, inputs []Value, run func()) {
	m.Note()
	round := m.round
	m.round = 0
	key := m.shapeOf(!m.isLater, append([]Value{function}, inputs...)...)
	m.round = round
	when := m.When().And(condition.Sometime.Cond())
	if known := m.scheduled[key]; known != nil && when.Implies(known.when) {
		return
	} else if known != nil {
		known.when = known.when.Or(when)
	} else {
		m.scheduled[key] = &task{when: when}
	}
	_, site := m.Sites()
	m.tasks = append(m.tasks, &task{when, site, run})
}

// mostTasks bounds tasks that start further ones without end.
const mostTasks = 4000

// runTasks reports whether each task has run to its end at least once.
func (m *Machine) runTasks() (isComplete bool) {
	m.isLater, m.running = true, condition.Always
	for m.round = 1; m.round <= rounds; m.round++ {
		for i := 0; i < min(len(m.tasks), mostTasks); i++ { //nolint:intrange // A task may add others.
			m.taskStart, m.startedAt = m.tick(), m.tasks[i].site
			m.path = path{m.tasks[i].when, m.taskStart}
			m.tasks[i].run()
		}
		isComplete = isComplete || !m.isSpent() && len(m.tasks) <= mostTasks
	}
	return isComplete
}

// IsStarting reports whether main runs, and no task yet.
func (m *Machine) IsStarting() bool { return !m.isLater }

func (f *frame) start(statement *ssa.Go) {
	call := statement.Common()
	if _, isBuiltIn := call.Value.(*ssa.Builtin); isBuiltIn {
		return
	}
	run, inputs := f.prepare(call), append(f.getAll(call.Args), Of(statement))
	f.later(f.get(call.Value), inputs, func() {
		f.frame, f.at = f, statement
		run()
		f.frame = nil
	})
}

// HandOver takes a library to call the functions and methods that it is given.
func (m *Machine) HandOver(call Call) {
	// These keep a handler for later. Others, such as slices.ContainsFunc, call it before they return.
	keeps := call.Package() == "net/http" || strings.HasPrefix(call.Package(), program.ClientGo) || strings.HasPrefix(call.Package(), program.ControllerRuntime)
	for i, arg := range call.Args {
		if i >= call.Signature.Params().Len() {
			break
		}
		declared := call.Signature.Params().At(i).Type()
		if function, isFunction := declared.Underlying().(*types.Signature); isFunction {
			m.callBack(arg, !keeps || takesNoData(function))
		} else {
			m.handOver(arg, declared, handOverDepth)
		}
	}
}

func takesNoData(function *types.Signature) bool {
	for parameter := range function.Params().Variables() {
		if program.FullName(parameter.Type()) != "context.Context" {
			return false
		}
	}
	return true
}

func (m *Machine) callBack(function Value, atOnce bool) {
	m.each(function, func(term Term) Value {
		switch term.(type) {
		case *ssa.Function, *closure:
			if atOnce {
				m.Apply(Of(term))
			} else {
				m.later(Of(term), nil, func() { m.Apply(Of(term)) })
			}
		}
		return nil
	})
}

// handOverDepth bounds how deep in a library's options a handler is looked for.
const handOverDepth = 6

func (m *Machine) handOver(value Value, declared types.Type, depth int) {
	if _, isBasic := declared.Underlying().(*types.Basic); isBasic || depth == 0 {
		return
	}
	if _, isFunction := declared.Underlying().(*types.Signature); isFunction {
		m.callBack(value, false)
		return
	}
	m.each(value, func(term Term) Value {
		switch term := term.(type) {
		case Boxed:
			m.handOverMethods(term, declared, depth)
		case *Cell:
			m.handOver(term.Load(), term.Type, depth-1)
		case *Struct:
			m.handOverFields(term, declared, depth)
		case *List:
			if holder, hasElements := declared.Underlying().(interface{ Elem() types.Type }); hasElements {
				m.handOver(m.Elements(Of(term)), holder.Elem(), depth-1)
			}
		}
		return nil
	})
}

// handOverFields looks into a library's own structs, such as its options.
func (m *Machine) handOverFields(value *Struct, declared types.Type, depth int) {
	if named := program.Named(declared); named == nil || m.Follows(named) || IsObject(declared) {
		return
	}
	for i, field := range value.fields {
		if field != nil {
			m.handOver(field, value.Type.Field(i).Type(), depth-1)
		}
	}
}

func (m *Machine) handOverMethods(value Boxed, declared types.Type, depth int) {
	methods, isInterface := declared.Underlying().(*types.Interface)
	named := program.Named(value.Type)
	switch {
	case !isInterface || methods.Empty() || IsError(declared) || IsObject(value.Type):
	case named == nil || !m.Follows(named):
		m.handOver(Of(value.Is), value.Type, depth-1)
	case strings.HasPrefix(program.FullName(declared), program.ControllerRuntime+"/pkg/client."):
		// A client's methods do what their caller asks, which is not known here.
	default:
		for method := range methods.Methods() {
			if own := program.MethodOf(value.Type, method.Name()); own != nil && m.Follows(own) {
				m.later(Of(value), []Value{Of(own)}, func() { m.invoke(Of(value), own, nil) })
			}
		}
	}
}
