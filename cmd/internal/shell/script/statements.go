package script

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (in *interpreter) statements(list []*syntax.Stmt) {
	for i, statement := range list {
		before, departures := in.state, len(in.departures)
		in.statement(statement)
		// A guard that seems sure to fail may rest on a variable that the image sets. What follows still counts.
		if !in.live && i+1 < len(list) && isConditional(statement) && onlyFailures(in.departures[departures:]) {
			in.state = before
		}
	}
}

func isConditional(statement *syntax.Stmt) bool {
	switch statement.Cmd.(type) {
	case *syntax.IfClause, *syntax.BinaryCmd, *syntax.CaseClause:
		return true
	default:
		return false
	}
}

func onlyFailures(ways []departure) bool {
	return !slices.ContainsFunc(ways, func(way departure) bool { return way.jump != exits || way.state.status != failure })
}

func (in *interpreter) statement(statement *syntax.Stmt) {
	calls := in.callsOf(func() { in.unnegated(statement) })
	if statement.Negated {
		in.status = in.status.negated()
		in.tolerate(calls)
	}
}

func (in *interpreter) unnegated(statement *syntax.Stmt) {
	if !in.live || !in.spend(1) {
		return
	}
	in.depth++
	defer func() { in.depth-- }()
	in.line = in.source.linesBefore + int(statement.Pos().Line())
	run := func() { in.redirect(statement.Redirs, func() { in.command(statement.Cmd) }) }
	if statement.Background {
		in.subshell(run)
	} else {
		run()
	}
}

func (in *interpreter) command(command syntax.Command) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		in.simple(command)
	case *syntax.DeclClause:
		in.declare(command)
	case *syntax.Block:
		in.statements(command.Stmts)
	case *syntax.Subshell:
		in.subshell(func() { in.statements(command.Stmts) })
	case *syntax.BinaryCmd:
		in.binary(command)
	case *syntax.IfClause:
		in.ifClause(command)
	case *syntax.CaseClause:
		in.caseClause(command)
	case *syntax.WhileClause:
		in.whileClause(command)
	case *syntax.ForClause:
		in.forClause(command)
	case *syntax.TestClause:
		in.status = in.testClause(command.X)
	case *syntax.FuncDecl:
		if command.Name != nil && in.spend(len(in.functions)/entriesPerStep) {
			in.functions = with(in.functions, command.Name.Value, function{command.Body, in.source})
		}
	case *syntax.TimeClause:
		if command.Stmt != nil {
			in.statement(command.Stmt)
		}
	case *syntax.CoprocClause:
		in.subshell(func() { in.statement(command.Stmt) })
	case *syntax.ArithmCmd, *syntax.LetClause:
		in.arithmetic(command)
		in.status = undecided
	}
}

func (in *interpreter) binary(command *syntax.BinaryCmd) {
	if command.Op == syntax.AndStmt || command.Op == syntax.OrStmt {
		in.state = merge(in.andOr(command))
		return
	}
	piped := in.capture(func() { in.statement(command.X) })
	in.subshell(func() {
		in.stdin = piped
		in.statement(command.Y)
	})
}

// redirect runs a command with its standard input and output connected as the script says.
func (in *interpreter) redirect(redirects []*syntax.Redirect, run func()) {
	stdin, stdout := in.stdin, in.stdout
	target, appends := "", false
	for _, redirect := range redirects {
		descriptor := ""
		if redirect.N != nil {
			descriptor = redirect.N.Value
		}
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			in.stdin = in.document(redirect)
		case syntax.WordHdoc:
			in.stdin = in.text(redirect.Word) + "\n"
		case syntax.RdrIn:
			in.stdin = in.read(in.text(redirect.Word))
		default:
			if name := in.text(redirect.Word); descriptor == "" || descriptor == "1" {
				target, appends = name, redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll
			}
		}
	}
	if target != "" {
		in.stdout = ""
	}
	run()
	if target != "" {
		in.save(target, in.stdout, appends)
		in.stdout = stdout
	}
	in.stdin = stdin
}

func (in *interpreter) save(name, text string, appends bool) {
	if name == "/dev/null" {
		return
	}
	old := in.files[in.resolve(name)]
	if !appends {
		old = File{}
	}
	in.write(name, File{Text: in.bounded(old.Text + text), Secret: old.Secret || in.source.Secret, predicted: true})
}

// read gives a file as a program that prints it would.
func (in *interpreter) read(name string) string {
	if name == "-" || name == "/dev/stdin" {
		return in.stdin
	}
	if file, found := in.files[in.resolve(name)]; found && (!file.Secret || in.source.Secret) {
		return file.Text
	}
	return Unknown
}
