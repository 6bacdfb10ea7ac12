package program

import (
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// index holds the links between reachable code that SSA does not keep.
type index struct {
	callers map[*ssa.Function][]ssa.CallInstruction
	callees map[ssa.CallInstruction][]*ssa.Function
	// closures holds where each function's free variables are bound.
	closures   map[*ssa.Function][]*ssa.MakeClosure
	globalUses map[*ssa.Global][]ssa.Instruction
	fieldUses  map[*types.Var][]*ssa.FieldAddr
}

// demand is a method that is called through an interface. It has no site where a library may call it.
type demand struct {
	through *types.Interface
	method  *types.Func
	site    ssa.CallInstruction
}

// walker finds the reachable functions by rapid type analysis: a method counts once a value of its type
// is put in an interface, and the method is called through one or handed to a library.
type walker struct {
	*Program
	queue   []*ssa.Function
	reached map[*ssa.Function]bool

	live, handedOver typeutil.Map
	// providers and demands are keyed by the method's name.
	providers map[string][]types.Type
	demands   map[string][]demand

	// asValues holds a []*ssa.Function for each signature.
	asValues     typeutil.Map
	isValue      map[*ssa.Function]bool
	dynamicCalls []ssa.CallInstruction
}

func (p *Program) reach(entries []*ssa.Function) {
	p.index = index{
		callers: map[*ssa.Function][]ssa.CallInstruction{}, callees: map[ssa.CallInstruction][]*ssa.Function{},
		closures: map[*ssa.Function][]*ssa.MakeClosure{}, globalUses: map[*ssa.Global][]ssa.Instruction{},
		fieldUses: map[*types.Var][]*ssa.FieldAddr{},
	}
	w := walker{
		Program: p, reached: map[*ssa.Function]bool{}, isValue: map[*ssa.Function]bool{},
		providers: map[string][]types.Type{}, demands: map[string][]demand{},
	}
	for _, entry := range entries {
		w.link(nil, entry)
	}
	for len(w.queue) > 0 {
		next := w.queue[0]
		w.queue = w.queue[1:]
		for _, block := range liveBlocks(next) {
			for _, instruction := range block.Instrs {
				w.visit(instruction)
			}
		}
	}
	for _, site := range w.dynamicCalls {
		candidates, _ := w.asValues.At(site.Common().Signature()).([]*ssa.Function)
		for _, callee := range candidates {
			w.link(site, callee)
		}
	}
}

// liveBlocks leaves out the branches that a constant switches off.
func liveBlocks(function *ssa.Function) []*ssa.BasicBlock {
	if len(function.Blocks) == 0 {
		return nil
	}
	blocks, seen := []*ssa.BasicBlock{function.Blocks[0]}, map[*ssa.BasicBlock]bool{function.Blocks[0]: true}
	for i := 0; i < len(blocks); i++ {
		for arm, next := range blocks[i].Succs {
			if !seen[next] && !isSwitchedOff(blocks[i], arm) {
				seen[next], blocks = true, append(blocks, next)
			}
		}
	}
	return blocks
}

func isSwitchedOff(block *ssa.BasicBlock, arm int) bool {
	branch, isBranch := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !isBranch {
		return false
	}
	condition, isConstant := branch.Cond.(*ssa.Const)
	return isConstant && constant.BoolVal(condition.Value) == (arm == 1)
}

func (w *walker) link(site ssa.CallInstruction, callee *ssa.Function) {
	if callee == nil || !w.PackageOf(callee).isFollowed() {
		return
	}
	if site != nil {
		w.callers[callee], w.callees[site] = append(w.callers[callee], site), append(w.callees[site], callee)
	}
	if !w.reached[callee] {
		w.reached[callee], w.queue = true, append(w.queue, callee)
	}
}

func (w *walker) visit(instruction ssa.Instruction) {
	w.Instructions = append(w.Instructions, instruction)
	var called *ssa.Value
	switch instruction := instruction.(type) {
	case ssa.CallInstruction:
		called = &instruction.Common().Value
		w.visitCall(instruction)
	case *ssa.MakeInterface:
		w.makeLive(instruction.X.Type())
		w.handOver(instruction.Type())
	case *ssa.ChangeInterface:
		w.handOver(instruction.Type())
	case *ssa.TypeAssert:
		w.handOver(instruction.AssertedType)
	case *ssa.MakeClosure:
		function := instruction.Fn.(*ssa.Function)
		w.closures[function] = append(w.closures[function], instruction)
	case *ssa.FieldAddr:
		if field := fieldOf(instruction.X, instruction.Field); field != nil {
			w.fieldUses[field] = append(w.fieldUses[field], instruction)
		}
	}
	for _, operand := range instruction.Operands(nil) {
		switch value := (*operand).(type) {
		case *ssa.Global:
			w.globalUses[value] = append(w.globalUses[value], instruction)
		case *ssa.Function:
			if operand != called {
				w.useAsValue(value)
			}
		}
	}
}

func (w *walker) visitCall(site ssa.CallInstruction) {
	common := site.Common()
	_, isBuiltIn := common.Value.(*ssa.Builtin)
	switch {
	case common.IsInvoke():
		if through, isInterface := common.Value.Type().Underlying().(*types.Interface); isInterface {
			w.demand(demand{through, common.Method, site})
		}
	case common.StaticCallee() != nil:
		w.link(site, common.StaticCallee())
	case !isBuiltIn:
		w.dynamicCalls = append(w.dynamicCalls, site)
	}
}

func (w *walker) useAsValue(function *ssa.Function) {
	if !w.isValue[function] {
		w.isValue[function] = true
		alike, _ := w.asValues.At(function.Signature).([]*ssa.Function)
		w.asValues.Set(function.Signature, append(alike, function))
		w.link(nil, function)
	}
}

// handOver demands the methods of an interface that code which is not followed declares.
func (w *walker) handOver(to types.Type) {
	through, isInterface := to.Underlying().(*types.Interface)
	if !isInterface || w.handedOver.Set(to, true) != nil {
		return
	}
	for method := range through.Methods() {
		if !w.byTypes[method.Pkg()].isFollowed() {
			w.demand(demand{through: through, method: method})
		}
	}
}

func (w *walker) demand(wanted demand) {
	name := wanted.method.Name()
	w.demands[name] = append(w.demands[name], wanted)
	for _, provider := range w.providers[name] {
		w.meet(wanted, provider)
	}
}

func (w *walker) makeLive(concrete types.Type) {
	if w.live.Set(concrete, true) != nil {
		return
	}
	for selection := range w.code.MethodSets.MethodSet(concrete).Methods() {
		if method := selection.Obj(); w.byTypes[method.Pkg()].isFollowed() {
			w.providers[method.Name()] = append(w.providers[method.Name()], concrete)
			for _, wanted := range w.demands[method.Name()] {
				w.meet(wanted, concrete)
			}
		}
	}
}

func (w *walker) meet(wanted demand, provider types.Type) {
	if types.Implements(provider, wanted.through) {
		if selection := w.code.MethodSets.MethodSet(provider).Lookup(wanted.method.Pkg(), wanted.method.Name()); selection != nil {
			w.link(wanted.site, w.code.MethodValue(selection))
		}
	}
}

// fieldOf gives a field of a struct, or of the struct that a value points to.
func fieldOf(holder ssa.Value, position int) *types.Var {
	if fields := structOf(holder.Type()); fields != nil {
		return fields.Field(position).Origin()
	}
	return nil
}

func structOf(holder types.Type) *types.Struct {
	if pointer, isPointer := holder.Underlying().(*types.Pointer); isPointer {
		holder = pointer.Elem()
	}
	fields, _ := holder.Underlying().(*types.Struct)
	return fields
}
