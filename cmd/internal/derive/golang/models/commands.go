package models

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

// mostSubcommands bounds how deep commands lie in each other.
const mostSubcommands = 5

// commandLibrary says where a library keeps the parts of a command.
type commandLibrary struct {
	name        string
	subcommands []string
	// prepare runs for a command and for all below it, and run for the one that is chosen.
	prepare, run func(command machine.Value)
}

// dispatch runs each command under the condition that the arguments choose it.
func (m *models) dispatch(library commandLibrary, command *machine.Cell, depth int) {
	self, chosen := machine.Of(command), condition.Always
	library.prepare(self)
	for _, field := range library.subcommands {
		for _, option := range m.Elements(self.At(field)) {
			below, isCell := option.Is.(*machine.Cell)
			if copied, isStruct := option.Is.(*machine.Struct); isStruct {
				below, isCell = m.NewCell(copied.Type, machine.Of(copied)), true
			}
			if isCell && depth < mostSubcommands {
				named := m.names(machine.Of(below), library.name).And(option.When)
				m.Under(named.And(chosen.AtBest()), func() { m.dispatch(library, below, depth+1) })
				chosen = chosen.And(named.Not().AtBest())
			}
		}
	}
	m.Under(chosen, func() { library.run(self) })
}

// names gives the condition under which the arguments name a command.
func (m *models) names(command machine.Value, field string) condition.Cond {
	usage, _ := command.At(field).Text()
	for _, option := range command.At(field) {
		if spliced, isSpliced := option.Is.(machine.Spliced); isSpliced {
			usage = spliced.Known
		}
	}
	name, _, _ := strings.Cut(usage, " ")
	if name == "" {
		return condition.IfConfigured.Cond()
	}
	named := condition.Never
	for _, name := range append(m.texts(command.At("Aliases")), name) {
		named = named.Or(m.Test(words.Source, condition.Lists, name))
	}
	return named
}

func (m *models) cobra(call machine.Call) machine.Value {
	switch name := call.Name(); {
	case name == "AddCommand":
		m.cells(call.Receiver, func(parent *machine.Cell) {
			commands := machine.Of(parent.Field("commands"))
			m.Store(commands, m.Append(commands.Load(), call.Arg(0)))
		})
	case name == "OnInitialize":
		m.initializers = append(m.initializers, m.Elements(call.Arg(0)))
	case strings.HasPrefix(name, "Execute"):
		m.execute(call.Receiver)
	}
	return call.Results(m.Make(call), machine.MayFail(condition.IfData))
}

func (m *models) execute(root machine.Value) {
	for _, initializer := range m.initializers {
		m.Apply(initializer)
	}
	hooks := func(names ...string) func(machine.Value) {
		return func(command machine.Value) {
			for _, name := range names {
				m.Apply(command.At(name), command, machine.Of(words))
			}
		}
	}
	library := commandLibrary{"Use", []string{"commands"}, hooks("PersistentPreRun", "PersistentPreRunE"), hooks("PreRun", "PreRunE", "Run", "RunE", "PostRun", "PostRunE")}
	m.cells(root, func(command *machine.Cell) { m.dispatch(library, command, 0) })
}

// runsCommand knows the helpers that execute a cobra command, such as component-base's cli.Run.
func (m *models) runsCommand(call machine.Call) machine.Value {
	if !strings.HasPrefix(call.Name(), "Run") && !strings.HasPrefix(call.Name(), "Execute") {
		return nil
	}
	for i, arg := range call.Args {
		if program.FullName(call.Signature.Params().At(i).Type()) == "github.com/spf13/cobra.Command" {
			m.execute(arg)
			return call.Results(machine.Lost, machine.MayFail(condition.IfData))
		}
	}
	return nil
}

// urfave knows versions 1 to 3 of urfave/cli.
func (m *models) urfave(call machine.Call) machine.Value {
	name, _ := call.ArgFor("name").Text()
	declared, isDeclared := m.flags[name]
	switch method := call.Name(); {
	case method == "NewApp":
		return machine.Of(m.NewCell(program.Named(firstResult(call)).Type(), machine.Zero))
	case method == "Run" || method == "RunContext" || method == "RunAndExitOnError":
		prepare := func(command machine.Value) {
			m.declareAll(command.At("Flags"))
			m.Apply(command.At("Before"))
		}
		run := func(command machine.Value) { m.Apply(command.At("Action")) }
		m.cells(call.Receiver, func(app *machine.Cell) {
			m.dispatch(commandLibrary{"Name", []string{"Commands", "Subcommands"}, prepare, run}, app, 0)
		})
	case isDeclared && strings.HasSuffix(method, "IsSet"):
		return machine.Whether(m.Test(declared.source, condition.IsSet, ""))
	case isDeclared && len(call.Args) == 1:
		return m.told(declared.source, firstResult(call), declared.variable.Load())
	case call.Parameter("name") >= 0:
		return call.Results(machine.Configured, machine.Zero)
	}
	return call.Results(m.Make(call), machine.MayFail(condition.IfData))
}

func (m *models) declareAll(flags machine.Value) {
	for _, option := range m.Elements(flags) {
		one := machine.Of(option.Is)
		name, _ := one.At("Name").Text()
		variable, _ := one.At("EnvVar").Text()
		names := slices.Concat(strings.Split(name, ","), m.texts(one.At("Aliases")))
		variables := slices.Concat(strings.Split(variable, ","), m.texts(one.At("EnvVars")))
		if sources := maker(one.At("Sources")); sources != nil {
			variables = append(variables, m.texts(sources.Arg(0))...)
		}
		fallback := one.At("Value")
		if list := maker(fallback); list != nil {
			fallback = orZero(list.Arg(0))
		}
		source := sourceOf(names, variables)
		m.declare("", source, one.At("Destination"), fallback)
		for _, name := range names {
			m.flags[strings.TrimSpace(name)] = flag{source, machine.Of(m.NewCell(stringType, fallback))}
		}
	}
}
