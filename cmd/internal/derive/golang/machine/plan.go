package machine

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
)

// plan is what is worked out once for each function: where its values are kept, and the shape of its branches.
type plan struct {
	registers map[ssa.Value]int
	blocks    []blockPlan
	// ran is the condition under which it has been called.
	ran condition.Cond
	history
}

type blockPlan struct {
	// next are the blocks that it dominates, each after those that lead to it.
	next []*ssa.BasicBlock
	// fails marks a block from which the function can only fail.
	fails bool
	// complains marks a block that does nothing but end the program over a fault.
	complains bool
	rejoins   rejoining
}

// rejoining says whether a block runs whenever its dominator does.
type rejoining uint8

const (
	always rejoining = iota
	unlessFailed
	notAlways
)

func (m *Machine) planOf(function *ssa.Function) *plan {
	if known := m.plans[function]; known != nil {
		return known
	}
	p := &plan{ran: condition.Never, registers: map[ssa.Value]int{}, blocks: make([]blockPlan, len(function.Blocks))}
	for _, parameter := range function.Params {
		p.registers[parameter] = len(p.registers)
	}
	for _, variable := range function.FreeVars {
		p.registers[variable] = len(p.registers)
	}
	order := postorder(function.Blocks[0], make([]bool, len(function.Blocks)), nil)
	for _, block := range order {
		for _, instruction := range block.Instrs {
			if value, isValue := instruction.(ssa.Value); isValue {
				p.registers[value] = len(p.registers)
			}
		}
		goesOn := func(next *ssa.BasicBlock) bool { return !p.blocks[next.Index].fails }
		p.blocks[block.Index].fails = isFatal(block) || returnsFailure(block) || len(block.Succs) > 0 && !slices.ContainsFunc(block.Succs, goesOn)
		p.blocks[block.Index].complains = isFatal(block) && m.onlyComplains(block)
	}
	for _, block := range slices.Backward(order) {
		if dominator := block.Idom(); dominator != nil {
			p.blocks[dominator.Index].next = append(p.blocks[dominator.Index].next, block)
			p.blocks[block.Index].rejoins = p.rejoining(dominator, block, map[*ssa.BasicBlock]bool{block: true})
		}
	}
	m.plans[function] = p
	return p
}

func postorder(block *ssa.BasicBlock, seen []bool, order []*ssa.BasicBlock) []*ssa.BasicBlock {
	seen[block.Index] = true
	for _, next := range slices.Backward(block.Succs) {
		if !seen[next.Index] {
			order = postorder(next, seen, order)
		}
	}
	return append(order, block)
}

// rejoining looks for the ways from a block that miss the goal.
func (p *plan) rejoining(from, goal *ssa.BasicBlock, seen map[*ssa.BasicBlock]bool) rejoining {
	start, facts := goal.Idom(), p.blocks[from.Index]
	switch {
	case facts.complains:
		return always
	case facts.fails && !p.blocks[start.Index].fails && !p.blocks[goal.Index].fails:
		return unlessFailed
	case len(from.Succs) == 0 || !start.Dominates(from) || endsProgram(from) != nil:
		return notAlways
	}
	seen[from] = true
	worst := always
	for _, next := range from.Succs {
		switch {
		case next == start && len(goal.Preds) == 1 && start.Comment != rangeOverSlice && start.Comment != rangeOverMap:
			// The loop goes round without it.
			worst = max(worst, unlessFailed)
		case !seen[next] && worst != notAlways:
			worst = max(worst, p.rejoining(next, goal, seen))
		}
	}
	return worst
}

// endsProgram gives a block's call of os.Exit, log.Fatal or the like, or nil.
func endsProgram(block *ssa.BasicBlock) *ssa.Call {
	for _, instruction := range block.Instrs {
		if call, isCall := instruction.(*ssa.Call); isCall && isExit(call.Common()) {
			return call
		}
	}
	return nil
}

func isExit(call *ssa.CallCommon) bool {
	if call.IsInvoke() {
		return strings.HasPrefix(call.Method.Name(), "Fatal")
	}
	callee := call.StaticCallee()
	if callee == nil || callee.Signature.Results().Len() > 0 {
		return false
	}
	name := callee.Name()
	return name == "Exit" || name == "Exitf" || name == "FlushAndExit" || strings.HasPrefix(name, "Fatal") && !strings.Contains(name, "Err")
}

// isFatal reports whether a block ends the program, other than with a status that may be 0.
func isFatal(block *ssa.BasicBlock) bool {
	call := endsProgram(block)
	if call == nil {
		_, panics := block.Instrs[len(block.Instrs)-1].(*ssa.Panic)
		return panics
	}
	if args := call.Call.Args; len(args) > 0 && types.Identical(args[len(args)-1].Type(), types.Typ[types.Int]) {
		status, isConstant := args[len(args)-1].(*ssa.Const)
		return isConstant && status.Int64() != 0
	}
	return true
}

func (m *Machine) onlyComplains(block *ssa.BasicBlock) bool {
	works := slices.ContainsFunc(block.Instrs, func(instruction ssa.Instruction) bool {
		call, isCall := instruction.(*ssa.Call)
		return isCall && call.Call.StaticCallee() != nil && m.PackageOf(call.Call.StaticCallee()).IsFollowed() && !isExit(&call.Call)
	})
	return !works && len(block.Preds) > 0 && !slices.ContainsFunc(block.Preds, func(from *ssa.BasicBlock) bool { return len(from.Succs) == 1 })
}

// returnsFailure reports whether a block returns an error that it has just made, or one that is known not to be nil.
func returnsFailure(block *ssa.BasicBlock) bool {
	exit, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	if !returns || len(exit.Results) == 0 || !IsError(exit.Results[len(exit.Results)-1].Type()) {
		return false
	}
	switch err := lastStored(exit.Results[len(exit.Results)-1], block).(type) {
	case *ssa.Const:
		return false
	case *ssa.MakeInterface:
		return true
	case *ssa.Call:
		if callee := err.Call.StaticCallee(); callee != nil && makesError(callee.Name()) {
			return true
		}
	}
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) == 1 && isErrorArm(block.Preds[0], block) {
			return true
		}
	}
	return false
}

// lastStored looks through the variable that holds a result while deferred calls run.
func lastStored(result ssa.Value, block *ssa.BasicBlock) ssa.Value {
	if load, isLoad := result.(*ssa.UnOp); isLoad {
		for _, instruction := range slices.Backward(block.Instrs) {
			if store, isStore := instruction.(*ssa.Store); isStore && store.Addr == load.X {
				return store.Val
			}
		}
	}
	return result
}

func isErrorArm(from, arm *ssa.BasicBlock) bool {
	branch, isBranch := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !isBranch {
		return false
	}
	test, isComparison := branch.Cond.(*ssa.BinOp)
	if !isComparison || !IsError(test.X.Type()) {
		return false
	}
	_, withNil := test.Y.(*ssa.Const)
	return withNil && (test.Op == token.NEQ) == (from.Succs[0] == arm)
}

func makesError(function string) bool { return function == "Errorf" || function == "New" }

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether a type is error.
func IsError(of types.Type) bool { return of == errorType }
