package machine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

func (f *frame) get(value ssa.Value) Value {
	switch value := value.(type) {
	case nil:
		return Zero
	case *ssa.Const:
		return constantOf(value.Value)
	case *ssa.Function:
		return Of(value)
	case *ssa.Global:
		return Of(f.global(value))
	default:
		return f.values[f.registers[value]].orLost()
	}
}

func (f *frame) getAll(values []ssa.Value) []Value {
	all := make([]Value, len(values))
	for i, value := range values {
		all[i] = f.get(value)
	}
	return all
}

func (f *frame) set(register ssa.Value, value Value) {
	// Joining options takes work that grows with the square of their number.
	f.values[f.registers[register]], f.steps = value, f.steps+len(value)*len(value)/pairsInStep
}

func (f *frame) execute(block *ssa.BasicBlock) {
	f.steps += len(block.Instrs)
	for _, instruction := range block.Instrs {
		f.at = instruction
		switch instruction := instruction.(type) {
		case *ssa.Phi:
		case *ssa.Call:
			f.set(instruction, f.prepare(instruction.Common())())
			if isExit(instruction.Common()) {
				f.exit(block)
				return
			}
		case ssa.Value:
			f.set(instruction, f.evaluate(instruction))
		default:
			f.perform(instruction)
		}
	}
}

// exit ends the program where the pod is told what leads here. That it may fail is no doubt about the rest.
func (f *frame) exit(block *ssa.BasicBlock) {
	if !isFatal(block) && !f.isLater {
		f.running = f.running.And(f.path.when.Not().AtBest())
	}
}

func (f *frame) perform(instruction ssa.Instruction) {
	switch instruction := instruction.(type) {
	case *ssa.Store:
		f.Store(f.get(instruction.Addr), f.get(instruction.Val))
	case *ssa.MapUpdate:
		f.Put(f.get(instruction.Map), f.get(instruction.Key), f.get(instruction.Value))
	case *ssa.Send:
		f.send(f.get(instruction.Chan), f.get(instruction.X))
	case *ssa.Jump:
		f.leave(instruction.Block(), 0, f.path)
	case *ssa.If:
		f.branch(instruction.Block(), f.get(instruction.Cond))
	case *ssa.Return:
		f.giveBack(instruction)
	case *ssa.Go:
		f.start(instruction)
	case *ssa.Defer:
		run := f.prepare(instruction.Common())
		f.deferred = append(f.deferred, deferral{f.path.when, func() { f.at = instruction; run() }})
	}
}

func (f *frame) send(channel, content Value) {
	f.Store(channel.Under(condition.Sometime.Cond()), content)
}

// giveBack leaves out the zeros that go with an error, which the caller does not use.
func (f *frame) giveBack(exit *ssa.Return) {
	results := f.getAll(exit.Results)
	for i := 0; f.blocks[exit.Block().Index].fails && i < len(results)-1; i++ {
		if results[i].IsSet() == condition.Never {
			results[i] = nil
		}
	}
	f.returns = append(f.returns, arrival{f.path, results})
}

func (f *frame) evaluate(value ssa.Value) Value {
	switch value := value.(type) {
	case *ssa.Alloc:
		return Of(f.NewCell(pointee(value.Type()), Zero))
	case *ssa.UnOp:
		return f.unary(value, f.get(value.X))
	case *ssa.BinOp:
		return f.operate(value, f.get(value.X), f.get(value.Y))
	case *ssa.FieldAddr:
		return f.get(value.X).Map(func(term Term) Value { return f.fieldOf(term, value) })
	case *ssa.Field:
		return f.get(value.X).field(value.Field)
	case *ssa.Extract:
		return f.get(value.Tuple).Result(value.Index)
	case *ssa.MakeInterface:
		return f.box(value.X.Type(), f.get(value.X))
	case *ssa.TypeAssert:
		return f.assert(value)
	case *ssa.ChangeInterface:
		return f.get(value.X)
	case *ssa.ChangeType:
		return f.get(value.X)
	case *ssa.Convert:
		return f.get(value.X)
	case *ssa.MakeClosure:
		return Of(&closure{value.Fn.(*ssa.Function), f.getAll(value.Bindings)})
	case *ssa.MakeChan:
		return Of(f.NewCell(untyped, Lost))
	case *ssa.Select:
		return f.choose(value)
	default:
		return f.evaluateList(value)
	}
}

func (f *frame) evaluateList(value ssa.Value) Value {
	switch value := value.(type) {
	case *ssa.MakeMap:
		return Of(&List{origin: f.origin()})
	case *ssa.MakeSlice:
		// One entry stands for all that are written by index.
		filled := f.get(value.Len).IsSet().And(condition.Sometime.Cond())
		return Of(&List{[]Entry{{When: filled, Cell: f.NewCell(value.Type().Underlying().(*types.Slice).Elem(), Zero)}}, f.origin()})
	case *ssa.IndexAddr:
		return f.index(value.X, f.get(value.Index))
	case *ssa.Index:
		return f.index(value.X, f.get(value.Index)).Load()
	case *ssa.Slice:
		return f.get(value.X).Map(func(term Term) Value { return f.slice(term, value) })
	case *ssa.Lookup:
		found, holds := f.Lookup(f.get(value.X), f.get(value.Index))
		if value.CommaOk {
			return Tuple(found, Whether(holds))
		}
		return found
	default:
		return Lost
	}
}

func pointee(pointer types.Type) types.Type {
	if pointer, isPointer := pointer.Underlying().(*types.Pointer); isPointer {
		return pointer.Elem()
	}
	return untyped
}

func (f *frame) unary(operation *ssa.UnOp, operand Value) Value {
	switch {
	case operation.Op == token.NOT:
		return f.negate(operand)
	case operation.Op == token.ARROW && operation.CommaOk:
		return Tuple(operand.Load(), either)
	case operation.Op == token.ARROW || operation.Op == token.MUL:
		return operand.Load()
	default:
		return operand.Map(vague)
	}
}

func (f *frame) fieldOf(pointer Term, address *ssa.FieldAddr) Value {
	if made, isMade := pointer.(*Made); isMade {
		pointer = made.Cell(pointee(address.X.Type()))
	}
	switch pointer := pointer.(type) {
	case nil:
		return nil
	case *Cell:
		if pointer.Type == untyped {
			pointer.Type = pointee(address.X.Type())
		}
		if part := pointer.Part(address.Field); part != nil {
			return Of(part)
		}
	}
	return vague(pointer)
}

func (f *frame) index(list ssa.Value, index Value) Value {
	if turn, isTurn := index[0].Is.(position); isTurn && turn.over == list {
		return Of(turn.cell)
	}
	return f.element(f.get(list), index)
}

func (f *frame) slice(whole Term, part *ssa.Slice) Value {
	length, isConstant := number(f.get(part.High))
	switch whole := whole.(type) {
	case nil:
		return Zero
	case *Cell:
		// This is also how make is spelt for a constant size.
		for i := range min(length, mostEntries) {
			whole.Part(int(i))
		}
		if whole.parts == nil && whole.whole.IsSet() != condition.Never {
			return whole.whole
		}
		return Of(whole.elements())
	case *List:
		if part.High != nil && isConstant && length == 0 {
			return Zero
		}
		return Of(whole)
	case Told:
		if whole.Form == Items {
			return Of(whole)
		}
	}
	return vague(whole)
}

func (f *frame) choose(selection *ssa.Select) Value {
	results := []Value{either, either}
	for _, state := range selection.States {
		if state.Dir == types.RecvOnly {
			results = append(results, f.get(state.Chan).Load())
		} else {
			f.send(f.get(state.Chan), f.get(state.Send))
		}
	}
	return Tuple(results...)
}

func (m *Machine) box(of types.Type, value Value) Value {
	boxed := value.Map(func(term Term) Value { return Of(Boxed{of, term}) })
	if named := program.Named(of); named != nil && m.Follows(named) && !IsObject(of) {
		if i := slices.IndexFunc(m.boxed, func(other Boxed) bool { return program.Named(other.Type) == named }); i < 0 && len(boxed) > 0 {
			m.boxed = append(m.boxed, boxed[0].Is.(Boxed))
		}
	}
	return boxed
}

// IsObject reports whether a type is that of a Kubernetes object, or of a pointer to one.
func IsObject(of types.Type) bool {
	named := program.Named(of)
	return named != nil && (fieldPath(named.Type(), "ObjectMeta") != nil || fieldPath(named.Type(), "ListMeta") != nil)
}

func (f *frame) assert(assertion *ssa.TypeAssert) Value {
	var asserted, fits Value
	for _, option := range f.get(assertion.X) {
		value, ok := f.as(option.Is, assertion.AssertedType)
		asserted, fits = Join(asserted, value.Under(option.When)), Join(fits, ok.Under(option.When))
	}
	if assertion.CommaOk {
		return Tuple(asserted, fits)
	}
	return asserted
}

// as gives a term as a value of a type, and whether it is one.
func (m *Machine) as(term Term, wanted types.Type) (value, fits Value) {
	boxed, isBoxed := term.(Boxed)
	methods, isInterface := wanted.Underlying().(*types.Interface)
	switch {
	case term == nil:
		return nil, Zero
	case isBoxed && isInterface && types.Implements(boxed.Type, methods):
		return Of(boxed), Of(true)
	case isBoxed && types.Identical(boxed.Type, wanted):
		return Of(boxed.Is), Of(true)
	case isBoxed:
		return nil, Zero
	}
	// What comes back from a library's queue or map is what the program put in.
	for _, known := range m.boxed {
		if _, isCell := known.Is.(*Cell); isCell && types.Identical(known.Type, wanted) {
			return Of(known.Is), either
		}
	}
	if _, isBasic := wanted.Underlying().(*types.Basic); isBasic || IsObject(wanted) {
		return vague(term), either
	}
	return Of(term), either
}
