package machine

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
)

// path is how the machine came to where it is.
type path struct {
	when condition.Cond
	// since is the time of the last branch that may as well have gone the other way.
	// A write to what is older adds to its content, and does not replace it.
	since int
}

// frame is one run of a function.
type frame struct {
	*Machine
	*plan
	function *ssa.Function
	caller   *frame
	// at is the instruction that runs.
	at     ssa.Instruction
	values []Value
	// arrivals holds, for each block, the ways into it that have been taken.
	arrivals [][]arrival
	returns  []arrival
	deferred []deferral
}

// arrival is a way into a block with the values of its φ-nodes, or out of a function with its results.
type arrival struct {
	path
	values []Value
}

type deferral struct {
	when condition.Cond
	run  func()
}

// walk runs a block and those that it dominates. Each is run once, for all the ways into it together.
func (f *frame) walk(block *ssa.BasicBlock, dominator path) {
	if !f.enter(block, dominator) {
		return
	}
	start, next := f.path, f.blocks[block.Index].next
	if over := rangedOver(block); over != nil {
		f.iterate(block, over)
	} else {
		f.widen(block)
		f.execute(block)
	}
	for _, block := range next {
		f.walk(block, start)
	}
	f.arrivals[block.Index] = nil
}

// enter joins the ways into a block, and reports whether there are any.
func (f *frame) enter(block *ssa.BasicBlock, dominator path) bool {
	arrivals := f.arrivals[block.Index]
	if len(arrivals) == 0 {
		return false
	}
	f.arrivals[block.Index], f.path = nil, merged(arrivals)
	for i, value := range joinValues(arrivals, f.path.when) {
		f.set(block.Instrs[i].(*ssa.Phi), value)
	}
	switch rejoins := f.blocks[block.Index].rejoins; {
	case rejoins == always:
		f.path = dominator
	case rejoins == unlessFailed && len(block.Preds) == 1:
		f.path = path{dominator.when.And(f.path.when.Given(dominator.when).Assumed()), dominator.since}
	case rejoins == unlessFailed:
		f.path = path{dominator.when.And(f.path.when.AtBest()), dominator.since}
	}
	return true
}

func merged(arrivals []arrival) path {
	joined := arrivals[0].path
	for _, other := range arrivals[1:] {
		joined = path{joined.when.Or(other.when), max(joined.since, other.since)}
	}
	return joined
}

func joinValues(arrivals []arrival, context condition.Cond) []Value {
	if len(arrivals) == 1 {
		return arrivals[0].values
	}
	joined := make([]Value, len(arrivals[0].values))
	for i := range joined {
		first := arrivals[0].values[i]
		if !slices.ContainsFunc(arrivals, func(other arrival) bool { return !slices.Equal(other.values[i], first) }) {
			joined[i] = first
			continue
		}
		for _, one := range arrivals {
			joined[i] = Join(joined[i], one.values[i].Under(one.when.Given(context)))
		}
		if len(joined[i]) == 1 {
			joined[i] = Of(joined[i][0].Is)
		}
	}
	return joined
}

// leave takes the way from a block to one of its successors.
func (f *frame) leave(from *ssa.BasicBlock, arm int, by path) {
	if by.when == condition.Never {
		return
	}
	to, way := from.Succs[arm], arrival{path: by}
	for _, instruction := range to.Instrs {
		phi, isPhi := instruction.(*ssa.Phi)
		if !isPhi {
			break
		}
		way.values = append(way.values, f.get(phi.Edges[slices.Index(to.Preds, from)]))
	}
	f.arrivals[to.Index] = append(f.arrivals[to.Index], way)
}

func (f *frame) branch(block *ssa.BasicBlock, test Value) {
	on, off := f.Decide(test)
	on, off = f.path.when.And(on), f.path.when.And(off)
	if on.Or(off) == condition.Never {
		// No option of the value fits this path, so something was not followed.
		on, off = f.path.when.And(condition.IfData.Cond()), f.path.when.And(condition.IfData.Cond())
	}
	if f.isDoomed(block, on, off) {
		// A released program does start, so something that it is told was not followed.
		on, off, f.running = condition.Always, condition.Always, f.running.And(condition.IfConfigured.Cond())
	}
	since := f.path.since
	if on.And(off) != condition.Never {
		since = f.tick()
	}
	f.leave(block, 0, path{on, since})
	f.leave(block, 1, path{off, since})
}

// isDoomed reports whether a branch ends the program over a fault, whatever its pod is told.
func (f *frame) isDoomed(block *ssa.BasicBlock, on, off condition.Cond) bool {
	complains := func(arm int) bool {
		return f.blocks[block.Succs[arm].Index].complains && endsProgram(block.Succs[arm]) != nil
	}
	return f.path.when == condition.Always && !f.isLater && (off == condition.Never && complains(0) || on == condition.Never && complains(1))
}

// widen lets one turn of a loop stand for all, by forgetting what the loop's own variables hold.
func (f *frame) widen(block *ssa.BasicBlock) {
	if !slices.ContainsFunc(block.Preds, block.Dominates) {
		return
	}
	for _, instruction := range block.Instrs {
		if phi, isPhi := instruction.(*ssa.Phi); isPhi {
			if basic, isBasic := phi.Type().Underlying().(*types.Basic); isBasic && basic.Info()&types.IsNumeric != 0 {
				f.set(phi, either)
			} else {
				f.set(phi, Join(f.get(phi), Lost).Under(condition.IfData.Cond()))
			}
		}
	}
}

// The comments by which go/ssa marks the heads of range loops.
const (
	rangeOverSlice = "rangeindex.loop"
	rangeOverMap   = "rangeiter.loop"
)

// rangedOver gives the slice or map of the range loop that a block is the head of, or nil.
func rangedOver(head *ssa.BasicBlock) ssa.Value {
	branch, isBranch := head.Instrs[len(head.Instrs)-1].(*ssa.If)
	switch {
	case !isBranch:
	case head.Comment == rangeOverSlice:
		if length, isCall := branch.Cond.(*ssa.BinOp).Y.(*ssa.Call); isCall {
			return length.Call.Args[0]
		}
	case head.Comment == rangeOverMap:
		return branch.Cond.(*ssa.Extract).Tuple.(*ssa.Next).Iter.(*ssa.Range).X
	}
	return nil
}

// iterate runs the body of a range loop for each entry.
func (f *frame) iterate(head *ssa.BasicBlock, over ssa.Value) {
	body, start := head.Succs[0], f.path
	for entry := range f.turns(f.Entries(f.get(over))) {
		turn := path{f.path.when.And(entry.When), f.path.since}
		if turn.when == condition.Never || !head.Dominates(body) || body == head || f.isSpent() {
			continue
		}
		skipped := arrival{path{f.path.when.And(entry.When.Not()), turn.since}, f.phis(head)}
		returned := len(f.returns)
		f.bind(head, over, entry)
		f.leave(head, 0, turn)
		f.walk(body, turn)
		f.walkToHead(head, turn)
		if skipped.when != condition.Never {
			f.arrivals[head.Index] = append(f.arrivals[head.Index], skipped)
		}
		if !f.nextTurn(head, start) {
			return
		}
		if standsForSeveral(entry) {
			f.countOn(head, skipped.values)
		}
		if left := slices.Concat(f.returns[returned:], f.arrivals[head.Succs[1].Index]); len(left) > 0 && isItem(entry.Cell.whole) {
			// The entry stands for several, and one that leaves the loop is enough.
			f.path.when = f.path.when.And(merged(left).when.Given(start.when).Not())
		}
	}
	f.leave(head, 1, f.path)
}

func standsForSeveral(entry Entry) bool {
	return isItem(entry.Cell.whole) || entry.When != entry.When.AtLeast(condition.Yes)
}

// countOn forgets how far a turn has moved a loop's counters, since it stands for any number of turns.
func (f *frame) countOn(head *ssa.BasicBlock, before []Value) {
	for i, earlier := range before {
		phi := head.Instrs[i].(*ssa.Phi)
		step := stepOf(phi, phi, map[*ssa.Phi]bool{})
		if step == nil {
			continue
		}
		f.set(phi, f.get(phi).Map(func(term Term) Value {
			switch count, isNumber := number(Of(term)); {
			case !isNumber || earlier.index(term) >= 0:
				return Of(term)
			case count > 0 && step.Op == token.ADD:
				return Of(positive{})
			default:
				return Lost
			}
		}))
	}
}

// stepOf gives the operation, among those that a value comes from, which works on a loop's variable, or nil.
func stepOf(variable *ssa.Phi, value ssa.Value, seen map[*ssa.Phi]bool) *ssa.BinOp {
	switch value := value.(type) {
	case *ssa.BinOp:
		if basic, isBasic := value.Type().Underlying().(*types.Basic); isBasic && basic.Info()&types.IsInteger != 0 && value.X == variable {
			return value
		}
	case *ssa.Phi:
		if seen[value] {
			return nil
		}
		seen[value] = true
		for _, edge := range value.Edges {
			if step := stepOf(variable, edge, seen); step != nil {
				return step
			}
		}
	}
	return nil
}

// The bounds on the steps of one loop, and of one that has led to nothing of note.
const (
	mostLoopSteps = 1_000_000
	mostIdleSteps = 10_000
)

// turns gives the entries of a loop. Past its bounds, one entry stands for all that are left.
func (m *Machine) turns(entries []Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		start, noted := m.steps, m.noted
		for i, entry := range entries {
			if spent := m.steps - start; i+1 < len(entries) && (spent > mostLoopSteps || spent > mostIdleSteps && m.noted == noted) {
				yield(m.standIn(entries[i:]))
				return
			}
			if !yield(entry) {
				return
			}
		}
	}
}

func (m *Machine) standIn(entries []Entry) Entry {
	all := Entry{When: condition.Never, Cell: m.NewCell(entries[0].Cell.Type, nil)}
	for _, entry := range entries {
		all.When, all.Key = all.When.Or(entry.When), Join(all.Key, entry.Key.Under(entry.When))
		all.Cell.whole = Join(all.Cell.whole, entry.Cell.Load().Under(entry.When))
	}
	// Which field of one goes with which of another is lost.
	all.When = all.When.And(condition.IfData.Cond())
	return all
}

// walkToHead runs the rest of a turn, which go/ssa may have merged so that the body does not dominate it.
func (f *frame) walkToHead(head *ssa.BasicBlock, turn path) {
	for _, block := range f.blocks[head.Index].next {
		if block != head.Succs[1] && slices.Contains(head.Preds, block) {
			f.walk(block, turn)
		}
	}
}

// nextTurn joins the ways back to the head of a loop, and reports whether there are any.
func (f *frame) nextTurn(head *ssa.BasicBlock, start path) bool {
	arrivals := f.arrivals[head.Index]
	if len(arrivals) == 0 {
		return false
	}
	f.arrivals[head.Index], f.path = nil, merged(arrivals)
	for i, value := range joinValues(arrivals, f.path.when) {
		f.set(head.Instrs[i].(*ssa.Phi), value)
	}
	if done := head.Succs[1]; len(done.Preds) == 1 && f.blocks[done.Index].rejoins != notAlways {
		f.path = path{start.when.And(f.path.when.AtBest()), start.since}
	}
	return true
}

func (f *frame) phis(block *ssa.BasicBlock) (values []Value) {
	for _, instruction := range block.Instrs {
		if phi, isPhi := instruction.(*ssa.Phi); isPhi {
			values = append(values, f.get(phi))
		}
	}
	return values
}

// bind does what the head of a range loop does for one entry.
func (f *frame) bind(head *ssa.BasicBlock, over ssa.Value, entry Entry) {
	switch test := head.Instrs[len(head.Instrs)-1].(*ssa.If).Cond.(type) {
	case *ssa.BinOp:
		f.set(test.X, Of(position{over, entry.Cell}))
	case *ssa.Extract:
		f.set(test.Tuple, Tuple(Of(true), entry.Key.orLost(), entry.Cell.Load()))
	}
}
