package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (in *interpreter) forClause(clause *syntax.ForClause) {
	round := func() { in.catch(func() { in.statements(clause.Do) }, continues) }
	loop, overWords := clause.Loop.(*syntax.WordIter)
	if !overWords {
		in.arithmetic(clause.Loop)
		in.catch(func() { in.repeat(round) }, breaks)
		return
	}
	items := []string(in.params)
	if loop.InPos.IsValid() {
		items = in.fields(loop.Items...)
	}
	in.catch(func() {
		for _, item := range items {
			in.set(loop.Name.Value, value{item})
			if Known(item) {
				round()
			} else {
				in.repeat(round)
			}
		}
	}, breaks)
}

// leaveLoops runs break or continue.
func (in *interpreter) leaveLoops(jump jump, args []string) {
	in.depart(jump)
	if levels, err := strconv.Atoi(value(args).first()); err == nil && levels > 1 {
		in.departures[len(in.departures)-1].outer = levels - 1
	}
}

// repeat runs a loop's body an unknown number of times. A rehearsal finds the variables that
// change from round to round, so that the calls are recorded with those unknown.
func (in *interpreter) repeat(round func()) {
	before, calls, departures := in.state, len(in.trace.Calls), len(in.departures)
	round()
	if !in.spend(1) {
		return
	}
	in.trace.Calls, in.departures = in.trace.Calls[:calls], in.departures[:departures]
	in.join(before)
	before = in.state
	round()
	in.join(before)
}

func (in *interpreter) whileClause(clause *syntax.WhileClause) {
	if readsLines(clause) && Known(in.stdin) {
		in.catch(func() { in.eachLine(clause) }, breaks)
		return
	}
	var done state
	round := func() {
		again, stop, condition := in.decideList(clause.Cond)
		if clause.Until {
			again, stop = stop, again
		}
		done, in.state = stop, again
		before := len(in.departures)
		in.catch(func() { in.statements(clause.Do) }, continues)
		// A loop that waits for a command to succeed never ends if it is refused, unless it can break out.
		waitsForSuccess := clause.Until != isNegated(clause.Cond)
		if !waitsForSuccess || slices.ContainsFunc(in.departures[before:], carriesOn) {
			in.tolerate(condition)
		}
	}
	in.catch(func() {
		// A loop that shifts through the arguments is followed round by round, for as long as it gets on.
		var early state
		for left := len(in.params) + 1; in.live && len(in.params) < left && readsArguments(clause); {
			left = len(in.params)
			round()
			early = merge(early, done)
		}
		if in.live {
			in.repeat(round)
		}
		in.state = merge(early, done)
		in.status = undecided
	}, breaks)
}

func readsArguments(clause *syntax.WhileClause) bool {
	return slices.ContainsFunc(clause.Cond, func(condition *syntax.Stmt) (found bool) {
		syntax.Walk(condition, func(node syntax.Node) bool {
			expansion, ok := node.(*syntax.ParamExp)
			found = found || ok && expansion.Param != nil && (expansion.Param.Value == "#" || expansion.Param.Value == "1")
			return !found
		})
		return found
	})
}

func readsLines(clause *syntax.WhileClause) bool {
	if clause.Until || len(clause.Cond) != 1 {
		return false
	}
	call, ok := clause.Cond[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}

// eachLine runs "while read" over input that is known.
func (in *interpreter) eachLine(clause *syntax.WhileClause) {
	for line := range strings.Lines(in.stdin) {
		in.stdin = line
		in.statement(clause.Cond[0])
		in.stdin = Unknown
		in.catch(func() { in.statements(clause.Do) }, continues)
	}
}

func carriesOn(way departure) bool { return way.jump == breaks || way.state.status == success }

// arithmetic forgets the variables that an expression assigns, and follows the commands in it.
// Numbers are never worked out: they count tries and seconds, and name nothing.
func (in *interpreter) arithmetic(expression syntax.Node) {
	forget := func(operand syntax.ArithmExpr) {
		if word, ok := operand.(*syntax.Word); ok && word.Lit() != "" {
			in.set(word.Lit(), value{Unknown})
		}
	}
	syntax.Walk(expression, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				forget(node.X)
			}
		case *syntax.BinaryArithm:
			if slices.Contains([]string{"=", "+=", "-=", "*=", "/=", "%="}, node.Op.String()) {
				forget(node.X)
			}
		case *syntax.CmdSubst:
			in.substitute(node)
			return false
		}
		return true
	})
}
