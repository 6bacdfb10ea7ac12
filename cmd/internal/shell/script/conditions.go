package script

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// decide runs a condition, and gives the ways on which it holds and on which it does not.
func (in *interpreter) decide(condition *syntax.Stmt) (yes, no state) {
	if both, ok := condition.Cmd.(*syntax.BinaryCmd); ok && (both.Op == syntax.AndStmt || both.Op == syntax.OrStmt) {
		return in.andOr(both)
	}
	in.unnegated(condition)
	if condition.Negated {
		in.status = in.status.negated()
	}
	yes, no = in.state, in.state
	yes.live, yes.status = in.live && in.status != failure, success
	no.live, no.status = in.live && in.status != success, failure
	return yes, no
}

// decideList is decide for the commands between "if" or "while" and the body.
func (in *interpreter) decideList(list []*syntax.Stmt) (yes, no state, calls span) {
	if len(list) == 0 {
		return in.state, in.state, span{}
	}
	in.statements(list[:len(list)-1])
	calls = in.callsOf(func() { yes, no = in.decide(list[len(list)-1]) })
	return yes, no, calls
}

func isNegated(list []*syntax.Stmt) bool { return len(list) > 0 && list[len(list)-1].Negated }

func (in *interpreter) andOr(command *syntax.BinaryCmd) (yes, no state) {
	if !in.spend(1 + len(in.variables)/entriesPerStep) {
		return in.state, in.state
	}
	left := in.callsOf(func() { yes, no = in.decide(command.X) })
	isOr := command.Op == syntax.OrStmt
	from := yes
	if isOr {
		from = no
	}
	var rightYes, rightNo state
	givesUp := in.branch(from, func() {
		rightYes, rightNo = in.decide(command.Y)
		in.state = merge(rightYes, rightNo)
	})
	if handlesFailure := isOr != command.X.Negated; handlesFailure && !givesUp || !handlesFailure && onlyTakesNote(command.Y) {
		in.tolerate(left)
	}
	if isOr {
		return merge(yes, rightYes), rightNo
	}
	return rightYes, merge(no, rightNo)
}

// onlyTakesNote tells "probe && break" from a chain of steps that must all succeed.
func onlyTakesNote(statement *syntax.Stmt) bool {
	if block, ok := statement.Cmd.(*syntax.Block); ok && len(block.Stmts) > 0 {
		return onlyTakesNote(block.Stmts[len(block.Stmts)-1])
	}
	call, ok := statement.Cmd.(*syntax.CallExpr)
	return ok && (len(call.Args) == 0 || slices.Contains([]string{"break", "continue", "return", "exit"}, call.Args[0].Lit()))
}

func (in *interpreter) ifClause(clause *syntax.IfClause) {
	if len(clause.Cond) == 0 {
		in.statements(clause.Then)
		return
	}
	yes, no, condition := in.decideList(clause.Cond)
	thenGivesUp := in.branch(yes, func() { in.statements(clause.Then) })
	afterThen := in.state
	elseGivesUp := in.branch(no, func() {
		in.status = success
		if clause.Else != nil {
			in.ifClause(clause.Else)
		}
	})
	in.join(afterThen)
	if negated := isNegated(clause.Cond); negated && !thenGivesUp || !negated && !elseGivesUp {
		in.tolerate(condition)
	}
}

func (in *interpreter) caseClause(clause *syntax.CaseClause) {
	subject := in.tested(clause.Word)
	unmatched := in.state
	var after state
	for _, item := range clause.Items {
		if !unmatched.live {
			break
		}
		in.state = unmatched
		matches := failure
		for _, word := range item.Patterns {
			matches = either(matches, match(in.pattern(word), subject))
		}
		if matches != failure {
			in.branch(unmatched, func() { in.statements(item.Stmts) })
			in.join(after)
			after = in.state
			unmatched.live = matches == undecided || item.Op != syntax.Break
		}
	}
	in.state = merge(unmatched, after)
}

func either(a, b status) status {
	if a == success || b == success {
		return success
	}
	return max(a, b)
}

func both(a, b status) status { return either(a.negated(), b.negated()).negated() }
