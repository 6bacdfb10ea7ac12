package script

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simple runs a command with the assignments that stand before it.
func (in *interpreter) simple(command *syntax.CallExpr) {
	if len(command.Args) == 0 {
		in.status = success
		for _, assignment := range command.Assigns {
			in.assign(assignment)
		}
		return
	}
	name := command.Args[0].Lit()
	in.testing = name == "[" || name == "test"
	args := in.fields(command.Args...)
	in.testing = false

	before := in.state
	var temporary []string
	for _, assignment := range command.Assigns {
		in.assign(assignment)
		in.export(assignment.Name.Value)
		temporary = append(temporary, assignment.Name.Value)
	}
	in.dispatch(args)
	if len(temporary) > 0 {
		in.restore(temporary, before.variables)
		in.exported = before.exported
	}
}

func (in *interpreter) restore(names []string, before map[string]value) {
	for _, name := range names {
		in.set(name, before[name])
		if _, listed := before[name]; !listed && !in.trace.Truncated {
			delete(in.variables, name) // set has just made this copy.
		}
	}
}

func (in *interpreter) assign(assignment *syntax.Assign) {
	name := assignment.Name.Value
	old := in.variables[name]
	switch {
	case assignment.Index != nil:
		in.text(assignment.Value)
		in.set(name, value{UnknownWords})
	case assignment.Array != nil:
		elements := value{}
		if assignment.Append {
			elements = append(elements, old...)
		}
		for _, element := range assignment.Array.Elems {
			if element.Value != nil {
				elements = append(elements, in.fields(element.Value)...)
			}
		}
		in.set(name, elements)
	case assignment.Append:
		in.set(name, value{in.bounded(old.first() + in.text(assignment.Value))})
	default:
		in.set(name, value{in.text(assignment.Value)})
	}
}

// declare runs local, export, readonly and declare.
func (in *interpreter) declare(clause *syntax.DeclClause) {
	isLocal := clause.Variant.Value != "export" && clause.Variant.Value != "readonly"
	exports := clause.Variant.Value == "export"
	for _, assignment := range clause.Args {
		if assignment.Name == nil {
			word := in.text(assignment.Value)
			exports = exports || strings.HasPrefix(word, "-") && strings.Contains(word, "x")
			in.assignText(word, exports)
			continue
		}
		if exports {
			in.export(assignment.Name.Value)
		}
		if isLocal {
			in.locals = append(in.locals, assignment.Name.Value)
		}
		if !assignment.Naked {
			in.assign(assignment)
		} else if isLocal {
			in.set(assignment.Name.Value, nil)
		}
	}
	in.status = success
}

// assignText takes a word such as NAME=value, and reports whether it was one.
func (in *interpreter) assignText(word string, exports bool) bool {
	name, text, assigns := strings.Cut(word, "=")
	in.openEnded = in.openEnded || !Known(name)
	if assigns = assigns && syntax.ValidName(name); assigns {
		in.set(name, value{text})
		if exports {
			in.export(name)
		}
	}
	return assigns
}

func (in *interpreter) dispatch(args []string) {
	if len(args) == 0 {
		return
	}
	if function, defined := in.functions[args[0]]; defined {
		in.call(function, args[1:])
	} else if !in.builtin(args[0], args[1:]) {
		in.program(args)
	}
}

func (in *interpreter) call(function function, args []string) {
	// Recursion is followed once, which is enough for a function that retries or that wraps itself.
	if i := slices.Index(in.running, function.body); i >= 0 && slices.Contains(in.running[i+1:], function.body) {
		in.status = undecided
		return
	}
	before, source, line, locals := in.state, in.source, in.line, in.locals
	in.params, in.source, in.locals = args, function.source, nil
	in.running = append(in.running, function.body)
	in.catch(func() { in.statement(function.body) }, returns)
	in.running = in.running[:len(in.running)-1]
	in.restore(in.locals, before.variables)
	in.params, in.source, in.line, in.locals = before.params, source, line, locals
}

// program runs a command that is no function and no built-in.
func (in *interpreter) program(args []string) {
	if len(args) == 0 || !in.spend(1+len(args)/entriesPerStep) {
		return
	}
	in.depth++
	defer func() { in.depth-- }()
	name := path.Base(args[0])
	if source, found := in.findScript(args[0]); found {
		if source.Shell = shellOf(source.Text, "bash"); source.Shell != "" {
			in.shell(source, args[1:])
			return
		}
	}
	switch {
	case slices.Contains(shells, name):
		in.startShell(name, args[1:])
	case in.wrapper(name, args[1:]), in.utility(name, args[1:]):
	default:
		in.record(Call{Args: args, Unread: strings.HasSuffix(name, ".sh")})
	}
}

func (in *interpreter) record(call Call) {
	call.Args = append([]string{path.Base(call.Args[0])}, call.Args[1:]...)
	call.Stdin, call.state = in.stdin, in.state
	call.File, call.Line, call.Secret = in.source.File, in.line, in.source.Secret
	call.Tolerated, call.Conditional = in.lenient, in.branches > 0 || slices.ContainsFunc(in.departures, carriesOn)
	in.trace.Calls = append(in.trace.Calls, call)
	printed := Unknown
	if in.output != nil {
		printed = in.output(call)
	}
	in.print(printed)
	in.status = undecided
}
