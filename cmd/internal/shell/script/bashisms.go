package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// feature is something that dash, which is sh in Debian and Ubuntu, lacks or reads otherwise.
type feature struct {
	name      string
	inBusyBox bool
}

// bashisms lists the bash features of a script that a plain sh runs, each at its first use.
// "local" is not among them: every sh has it.
func bashisms(tree *syntax.File, shell string) []Problem {
	if !slices.Contains([]string{"sh", "dash", "ash"}, shell) {
		return nil
	}
	var problems []Problem
	// An echo whose output only reaches the log does no harm by printing "-e".
	consumed := map[*syntax.Stmt]bool{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		markConsumed(node, consumed)
		found := featureOf(node)
		if statement, ok := node.(*syntax.Stmt); ok && consumed[statement] && isEchoE(statement) {
			found = feature{"`echo -e`", true}
		}
		isNew := !slices.ContainsFunc(problems, func(known Problem) bool { return known.Text == found.name })
		if found.name != "" && isNew && (shell != "ash" || !found.inBusyBox) {
			problems = append(problems, Problem{Kind: Bashism, Line: int(node.Pos().Line()), Text: found.name, InBusyBox: found.inBusyBox})
		}
		return true
	})
	return problems
}

func markConsumed(node syntax.Node, consumed map[*syntax.Stmt]bool) {
	switch node := node.(type) {
	case *syntax.BinaryCmd:
		consumed[node.X] = node.Op == syntax.Pipe
	case *syntax.CmdSubst:
		for _, statement := range node.Stmts {
			consumed[statement] = true
		}
	case *syntax.Stmt:
		if slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.RdrOut || r.Op == syntax.AppOut }) {
			consumed[node] = true
		}
	}
}

func isEchoE(statement *syntax.Stmt) bool {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 1 && call.Args[0].Lit() == "echo" && slices.Contains([]string{"-e", "-ne", "-en"}, call.Args[1].Lit())
}

func featureOf(node syntax.Node) feature {
	switch node := node.(type) {
	case *syntax.TestClause:
		return feature{"`[[ ]]`", true}
	case *syntax.ArithmCmd, *syntax.CStyleLoop:
		return feature{"`(( ))`", false}
	case *syntax.LetClause:
		return feature{"`let`", true}
	case *syntax.ArrayExpr:
		return feature{"arrays", false}
	case *syntax.ProcSubst:
		return feature{"process substitution", true}
	case *syntax.SglQuoted:
		return onlyIf(node.Dollar, feature{"`$'...'`", true})
	case *syntax.FuncDecl:
		return onlyIf(node.RsrvWord, feature{"`function`", true})
	case *syntax.DeclClause:
		return onlyIf(node.Variant.Value == "declare" || node.Variant.Value == "typeset", feature{"`" + node.Variant.Value + "`", false})
	case *syntax.Assign:
		return onlyIf(node.Append, feature{"`+=`", false})
	case *syntax.Redirect:
		if node.Op == syntax.WordHdoc {
			return feature{"`<<<`", false}
		}
		return onlyIf(node.Op == syntax.RdrAll || node.Op == syntax.AppAll, feature{"`&>`", true})
	case *syntax.WordIter:
		return onlyIf(slices.ContainsFunc(node.Items, hasBraces), feature{"brace expansion", false})
	case *syntax.ParamExp:
		return parameterFeature(node)
	case *syntax.ArithmExp:
		return onlyIf(mentions(node, "SECONDS"), feature{"`$SECONDS`", false})
	case *syntax.CallExpr:
		return commandFeature(node)
	default:
		return feature{}
	}
}

func onlyIf(condition bool, found feature) feature {
	if condition {
		return found
	}
	return feature{}
}

func hasBraces(word *syntax.Word) bool {
	variants := braces(word)
	return len(variants) > 1 || len(variants) == 1 && variants[0].Lit() == Unknown && word.Lit() != Unknown
}

func mentions(tree syntax.Node, name string) (found bool) {
	syntax.Walk(tree, func(node syntax.Node) bool {
		literal, ok := node.(*syntax.Lit)
		found = found || ok && literal.Value == name
		return !found
	})
	return found
}

func parameterFeature(expansion *syntax.ParamExp) feature {
	switch {
	case expansion.Index != nil:
		return feature{"arrays", false}
	case expansion.Excl:
		return feature{"`${!name}`", false}
	case expansion.Repl != nil:
		return feature{"`${name/old/new}`", true}
	case expansion.Slice != nil:
		return feature{"`${name:offset}`", true}
	case expansion.Exp != nil:
		return onlyIf(strings.ContainsAny(expansion.Exp.Op.String(), "^,@"), feature{"`${name" + expansion.Exp.Op.String() + "}`", false})
	case expansion.Param == nil:
		return feature{}
	}
	name := expansion.Param.Value
	return onlyIf(slices.Contains([]string{"SECONDS", "RANDOM", "PIPESTATUS", "BASH_SOURCE"}, name), feature{"`$" + name + "`", name == "RANDOM"})
}

func commandFeature(call *syntax.CallExpr) feature {
	if len(call.Args) == 0 {
		return feature{}
	}
	has := func(text string) bool {
		return slices.ContainsFunc(call.Args, func(word *syntax.Word) bool { return word.Lit() == text })
	}
	switch name := call.Args[0].Lit(); name {
	case "source":
		return feature{"`source`", true}
	case "mapfile", "readarray", "pushd", "popd", "shopt":
		return feature{"`" + name + "`", false}
	case "set":
		return onlyIf(has("pipefail"), feature{"`pipefail`", true})
	case "[", "test":
		return onlyIf(has("=="), feature{"`==` in `[ ]`", true})
	default:
		return feature{}
	}
}
