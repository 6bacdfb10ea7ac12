package machine

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

// prepare evaluates the operands of a call, and gives the function that makes it.
func (f *frame) prepare(call *ssa.CallCommon) func() Value {
	args := f.getAll(call.Args)
	if builtIn, isBuiltIn := call.Value.(*ssa.Builtin); isBuiltIn {
		return func() Value { return f.builtIn(builtIn.Name(), args) }
	}
	callee := f.get(call.Value)
	if call.IsInvoke() {
		return func() Value { return f.invoke(callee, call.Method, args) }
	}
	return func() Value { return f.apply(callee, call.Signature(), args) }
}

func (m *Machine) builtIn(name string, args []Value) Value {
	switch name {
	case "append":
		return m.Append(args[0], args[1])
	case "len":
		return m.length(args[0])
	case "delete":
		m.remove(args[0], args[1])
	case "copy":
		m.Store(m.element(args[0], Lost), m.Elements(args[1]).orLost())
	case "recover":
		return Zero
	case "ssa:wrapnilchk":
		return args[0]
	}
	return Lost
}

// Under does something on the part of the path where a condition holds.
func (m *Machine) Under(when condition.Cond, do func()) {
	outer := m.path
	m.steps++
	if m.path.when = outer.when.And(when); m.path.when != condition.Never && m.steps < mostSteps {
		do()
	}
	m.path = outer
}

// each gives what a function makes of each option, run under that option's condition.
func (m *Machine) each(value Value, run func(Term) Value) (result Value) {
	since := m.path.since
	if len(value) > 1 && slices.ContainsFunc(value[1:], func(other Option) bool { return other.When.And(value[0].When) != condition.Never }) {
		m.path.since = m.tick()
	}
	for _, option := range value {
		m.Under(option.When, func() { result = Join(result, run(option.Is).Under(option.When)) })
	}
	m.path.since = since
	return result
}

// Apply calls a function value. Parameters beyond the arguments are unknown.
func (m *Machine) Apply(function Value, args ...Value) Value { return m.apply(function, nil, args) }

func (m *Machine) apply(function Value, signature *types.Signature, args []Value) Value {
	return m.each(function, func(term Term) Value {
		switch term := Unboxed(term).(type) {
		case nil:
			return nil
		case *ssa.Function:
			return m.callFunction(term, args, nil)
		case *closure:
			return m.callFunction(term.function, args, term.bindings)
		case *List, Told:
			if len(args) == 1 {
				m.yieldEach(Of(term), args[0])
				return nil
			}
		case *Made:
			// A variable of a library, as ctrl.NewManager is, or a function that a library made.
			if _, isVariable := term.Object.(*types.Var); isVariable && signature != nil {
				return m.callLibrary(Call{Object: term.Object, Signature: signature, Args: args})
			}
		}
		for _, arg := range args {
			m.callBack(arg, true)
		}
		return unknownResults(signature, vague(term))
	})
}

// DoesNothing reports whether a function value is nil, or one that only returns.
func (v Value) DoesNothing() bool {
	return len(v) > 0 && v.Where(func(term Term) bool {
		function, isPlain := term.(*ssa.Function)
		return term != nil && (!isPlain || len(function.Blocks) != 1 || len(function.Blocks[0].Instrs) != 1)
	}) == condition.Never
}

// yieldEach runs a loop over the list that a model has given for an iterator.
func (m *Machine) yieldEach(list, yield Value) {
	goesOn := condition.Always
	for entry := range m.turns(m.Entries(list)) {
		m.Under(goesOn.And(entry.When), func() {
			on, _ := m.Decide(m.Apply(yield, entry.Cell.Load()))
			goesOn = goesOn.And(on.Or(entry.When.Not()).AtBest())
		})
	}
}

// Invoke calls a method of a value in an interface, if it has one of that name.
func (m *Machine) Invoke(receiver Value, name string, args ...Value) Value {
	return m.each(receiver, func(term Term) Value {
		if boxed, isBoxed := term.(Boxed); isBoxed {
			if method := program.MethodOf(boxed.Type, name); method != nil {
				return m.invoke(Of(term), method, args)
			}
		}
		return nil
	})
}

func (m *Machine) invoke(receiver Value, method *types.Func, args []Value) Value {
	return m.each(receiver, func(term Term) Value {
		if term == nil {
			return nil
		}
		if boxed, isBoxed := term.(Boxed); isBoxed {
			if function := m.Method(boxed.Type, method); function != nil {
				return m.callFunction(function, append([]Value{Of(boxed.Is)}, args...), nil)
			}
		}
		called := method
		if made, isMade := term.(*Made); isMade && m.Follows(method) && made.Signature != nil {
			// The program's own interface may hide one of a library's.
			called = program.MethodOf(made.Signature.Results(), method.Name())
		}
		switch {
		case method.Pkg() == nil:
			return Lost
		case called == nil || m.Follows(called):
			return m.invokeUnknown(method, args)
		default:
			return m.callLibrary(Call{Object: called, Signature: called.Signature(), Receiver: Of(term), Args: args})
		}
	})
}

// invokeUnknown calls a method of the program's own interface, on everything that has been seen to have it.
func (m *Machine) invokeUnknown(method *types.Func, args []Value) Value {
	var receivers Value
	if methods, isInterface := method.Signature().Recv().Type().Underlying().(*types.Interface); isInterface {
		for _, boxed := range m.boxed {
			if types.Implements(boxed.Type, methods) {
				receivers = append(receivers, Option{condition.IfData.Cond(), boxed})
			}
		}
	}
	return Join(m.invoke(receivers, method, args), unknownResults(method.Signature(), Lost))
}

func (m *Machine) callFunction(function *ssa.Function, args, bindings []Value) Value {
	if function.Synthetic == "package initializer" {
		return nil
	}
	m.build(function)
	for len(args) < len(function.Params) {
		args = append(args, Watched)
	}
	object, isDeclared := function.Object().(*types.Func)
	if !isDeclared || object.Pkg() == nil || isWrapper(function) {
		return m.run(function, args, bindings)
	}
	call := Call{Object: object, Signature: function.Signature, Args: args}
	if function.Signature.Recv() != nil && len(args) > 0 {
		call.Receiver, call.Args = args[0], args[1:]
	}
	if function.Blocks == nil {
		return m.callLibrary(call)
	}
	if result, isModelled := m.model(call); isModelled {
		return result
	}
	return m.run(function, args, bindings)
}

// isWrapper reports whether go/ssa made a function up, as for a promoted method or a method value.
func isWrapper(function *ssa.Function) bool {
	return function.Blocks != nil && function.Syntax() == nil
}

// mostDepth bounds the stack.
const mostDepth = 80

// run follows a function's code, unless a run like this one has been seen.
func (m *Machine) run(function *ssa.Function, args, bindings []Value) Value {
	if function.Blocks == nil || m.depth > mostDepth || m.isSpent() {
		return unknownResults(function.Signature, Lost)
	}
	p := m.planOf(function)
	p.ran = p.ran.Or(m.When())
	inputs := slices.Concat(args[:len(function.Params)], bindings)
	return m.unlessSeen(&p.history, function.Signature, inputs, func() Value {
		f := &frame{Machine: m, plan: p, function: function, caller: m.frame}
		f.values, f.arrivals = make([]Value, len(p.registers)), make([][]arrival, len(function.Blocks))
		copy(f.values, inputs)
		entry := m.path
		m.frame, m.depth, f.arrivals[0] = f, m.depth+1, []arrival{{path: entry}}
		f.walk(function.Blocks[0], entry)
		m.path = entry
		for _, call := range slices.Backward(f.deferred) {
			m.Under(call.when, call.run)
		}
		m.frame, m.depth = f.caller, m.depth-1
		return f.results()
	})
}

func (f *frame) results() Value {
	declared := f.function.Signature.Results()
	if len(f.returns) == 0 || declared.Len() == 0 {
		return nil
	}
	results := slices.Clone(joinValues(f.returns, f.path.when))
	if last := len(results) - 1; IsError(declared.At(last).Type()) {
		// A function that may succeed is taken to.
		succeeds := results[last].Where(func(term Term) bool { return term == nil })
		results[last] = Join(Zero.Under(succeeds.Assumed()), Of(Failure{}).Under(results[last].IsSet()))
	}
	if len(results) == 1 {
		return results[0]
	}
	return Tuple(results...)
}

// IsErrorBorne reports whether the program goes on where a function of some name, such as IsForbidden, knows the error
// of the call that runs.
func (m *Machine) IsErrorBorne(function string) bool {
	if m.frame == nil {
		return false
	}
	call, isCall := m.frame.at.(*ssa.Call)
	return isCall && reaches(call, function)
}

func reaches(value ssa.Value, function string) bool {
	return slices.ContainsFunc(*value.Referrers(), func(use ssa.Instruction) bool {
		if result, isResult := use.(*ssa.Extract); isResult {
			return reaches(result, function)
		}
		test, isCall := use.(*ssa.Call)
		return isCall && test.Call.StaticCallee() != nil && test.Call.StaticCallee().Name() == function &&
			!slices.ContainsFunc(*test.Referrers(), func(use ssa.Instruction) bool {
				_, isBranch := use.(*ssa.If)
				return isBranch && givesUp(use.Block().Succs[0])
			})
	})
}

var fatal = regexp.MustCompile(`^(Exit|Fatal|Panic)`)

// givesUp reports whether the code from a block on exits, panics or returns an error before it next branches.
func givesUp(block *ssa.BasicBlock) bool {
	for range block.Parent().Blocks {
		for _, step := range block.Instrs {
			switch step := step.(type) {
			case *ssa.Panic:
				return true
			case *ssa.Call:
				if callee := step.Call.StaticCallee(); callee != nil && fatal.MatchString(callee.Name()) {
					return true
				}
			case *ssa.Return:
				return slices.ContainsFunc(step.Results, func(result ssa.Value) bool {
					_, isNil := result.(*ssa.Const)
					return !isNil && result.Type().String() == "error"
				})
			}
		}
		if len(block.Succs) != 1 {
			break
		}
		block = block.Succs[0]
	}
	return false
}

// FollowsSuccess reports whether the call that runs is reached only where its function has handed the same object to
// a method of some name, and got no error.
func (m *Machine) FollowsSuccess(method string, object Value) bool {
	if m.frame == nil || m.frame.at == nil {
		return false
	}
	isSame := func(arg ssa.Value) bool {
		return slices.EqualFunc(m.frame.get(arg), object, func(a, b Option) bool {
			_, isCell := Unboxed(a.Is).(*Cell)
			return isCell && Unboxed(a.Is) == Unboxed(b.Is)
		})
	}
	for block := m.frame.at.Block(); block != nil; block = block.Idom() {
		if call := succeededBefore(block); call != nil && call.IsInvoke() && call.Method.Name() == method && slices.ContainsFunc(call.Args, isSame) {
			return true
		}
	}
	return false
}

// succeededBefore gives the call whose error is nil on the only way into a block, or nil.
func succeededBefore(block *ssa.BasicBlock) *ssa.CallCommon {
	if len(block.Preds) != 1 {
		return nil
	}
	from := block.Preds[0]
	if !slices.ContainsFunc(from.Succs, func(arm *ssa.BasicBlock) bool { return arm != block && isErrorArm(from, arm) }) {
		return nil
	}
	test := from.Instrs[len(from.Instrs)-1].(*ssa.If).Cond.(*ssa.BinOp)
	if call, isCall := lastStored(test.X, from).(*ssa.Call); isCall {
		return call.Common()
	}
	return nil
}

// Site is a place in the code.
type Site struct {
	Package *program.Package
	At      token.Pos
}

// Sites gives the place of the instruction that runs, and the innermost one in the user's code that led to it.
func (m *Machine) Sites() (here, own Site) {
	for f := m.frame; f != nil && own.Package == nil; f = f.caller {
		pkg := m.PackageOf(f.function)
		if pkg == nil || f.at == nil || !f.at.Pos().IsValid() || isWrapper(f.function) && f.function.Name() != "init" {
			continue
		}
		if here.Package == nil {
			here = Site{pkg, f.at.Pos()}
		}
		if pkg.Own {
			own = Site{pkg, f.at.Pos()}
		}
	}
	if own.Package == nil {
		own = m.startedAt
	}
	if here.Package == nil {
		here = own
	}
	return here, own
}
