package models

import (
	"go/types"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// flag is one that the program declares.
type flag struct {
	source   condition.Source
	variable machine.Value
}

// sourceOf gives the source with some flags and variables, of which the first that is set counts.
func sourceOf(flags, variables []string) condition.Source {
	var keys []string
	for _, name := range flags {
		if name = strings.TrimSpace(name); name != "" {
			keys = append(keys, "--"+name)
		}
	}
	for _, name := range variables {
		if name = strings.TrimSpace(name); name != "" {
			keys = append(keys, "$"+name)
		}
	}
	return condition.Source{Key: strings.Join(keys, " ")}
}

// declare gives a flag its value at once. The program does not read it before it has parsed its arguments.
func (m *models) declare(name string, source condition.Source, variable, fallback machine.Value) {
	m.Note()
	m.flags[name] = flag{source, variable}
	m.cells(variable, func(cell *machine.Cell) { m.Store(machine.Of(cell), m.told(source, cell.Type, fallback)) })
}

// words are the arguments that are no flags, and word is one of them.
var (
	words = machine.Told{Source: condition.Source{Key: condition.Words}, Form: machine.Items}
	word  = machine.Of(machine.Told{Source: words.Source, Form: machine.Indexed})
)

// flagSet knows the packages flag and pflag.
func (m *models) flagSet(call machine.Call) machine.Value {
	name, isNamed := call.ArgFor("name").Text()
	declared, isDeclared := m.flags[name]
	switch method := call.Name(); {
	case call.Parameter("usage") >= 0 && isNamed:
		return m.declareFlag(call, name)
	case call.Parameter("usage") >= 0:
		m.Store(call.ArgFor("p"), machine.Configured)
		return call.Results(machine.Configured, machine.Zero)
	case method == "Args":
		return machine.Of(words)
	case method == "Arg":
		return machine.Choose(m.Test(words.Source, condition.Exceeds, "0"), word, machine.Zero)
	case method == "NArg":
		return machine.Of(machine.Told{Source: words.Source, Form: machine.Count})
	case !isDeclared:
	case method == "Changed":
		return machine.Whether(m.Test(declared.source, condition.IsSet, ""))
	case strings.HasPrefix(method, "Get"):
		return call.Results(declared.variable.Load(), machine.Zero)
	case method == "Set":
		m.Store(declared.variable, machine.Choose(m.Test(declared.source, condition.IsSet, ""), declared.variable.Load(), machine.Configured))
		return machine.Zero
	}
	if strings.HasPrefix(call.Name(), "Get") {
		return call.Results(machine.Configured, machine.Zero)
	}
	return call.Results(m.Make(call), machine.Zero)
}

func (m *models) declareFlag(call machine.Call, name string) machine.Value {
	short, _ := call.ArgFor("shorthand").Text()
	source, variable := sourceOf([]string{name, short}, nil), call.ArgFor("p")
	pointer, returnsVariable := firstResult(call).(*types.Pointer)
	switch {
	case strings.HasPrefix(call.Name(), "Var"):
		m.setOwnFlag(source, call.ArgFor("value"))
		return m.Make(call)
	case call.Parameter("fn") >= 0:
		m.Under(m.Test(source, condition.IsGiven, ""), func() { m.Apply(call.ArgFor("fn"), machine.Of(machine.Told{Source: source})) })
		return done
	case returnsVariable:
		variable = machine.Of(m.NewCell(pointer.Elem(), machine.Zero))
	}
	m.declare(name, source, variable, orZero(call.ArgFor("value")))
	return orZero(variable)
}

// setOwnFlag has a flag.Value take what it is given.
func (m *models) setOwnFlag(source condition.Source, value machine.Value) {
	m.Under(m.Test(source, condition.IsGiven, ""), func() {
		if wrapper := maker(value); wrapper != nil {
			// A library's value around the program's variable.
			m.Store(wrapper.Arg(0), machine.Configured)
			return
		}
		m.Invoke(value, "Set", machine.Of(machine.Told{Source: source}))
	})
}

func orZero(value machine.Value) machine.Value {
	if value == nil {
		return machine.Zero
	}
	return value
}

// kingpin reads the chain that declares a flag, such as app.Flag("name", "").Default("a").String(), and the commands.
func (m *models) kingpin(call machine.Call) machine.Value {
	pointer, returnsVariable := firstResult(call).(*types.Pointer)
	switch name := call.Name(); {
	case name == "Parse" || name == "MustParse":
		return call.Results(word, machine.Zero)
	case name == "FullCommand" && maker(call.Receiver) != nil:
		return orZero(maker(call.Receiver).Arg(0))
	case call.Owner() != "parserMixin":
		return call.Results(m.Make(call), machine.Zero)
	case returnsVariable:
		variable := machine.Of(m.NewCell(pointer.Elem(), machine.Zero))
		m.declareClause(call.Receiver, variable)
		return variable
	default:
		m.declareClause(call.Receiver, call.Arg(0))
		return done
	}
}

func (m *models) declareClause(clause, variable machine.Value) {
	var flags, variables, defaults []string
	m.cells(clause, func(embedded *machine.Cell) { clause = embedded.Maker() })
	for link := maker(clause); link != nil; link = maker(link.Receiver) {
		text, _ := link.Arg(0).Text()
		switch link.Name() {
		case "Flag":
			flags = append(flags, text)
		case "Envar", "OverrideDefaultFromEnvar":
			variables = append(variables, text)
		case "Default":
			defaults = append(m.texts(link.Arg(0)), "")
			if len(defaults) == 1 && m.Elements(link.Arg(0)).IsSet() != condition.Never {
				defaults = []string{unknownDefault}
			}
		}
	}
	m.cells(variable, func(cell *machine.Cell) {
		if len(flags) == 0 || slices.Contains(flags, "") {
			m.Store(machine.Of(cell), machine.Configured)
			return
		}
		m.declare(flags[0], sourceOf(flags, variables), machine.Of(cell), m.parsed(strings.TrimSuffix(strings.Join(defaults, ","), ","), cell.Type))
	})
}
