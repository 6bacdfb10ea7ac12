// Package machine runs a Go program on unknowns, to learn which calls it makes into its libraries, with which values,
// and under which conditions. Nothing is compiled, and no call has any effect outside the machine.
//
// It interprets go/ssa from main. Every value is a set of options, each with its condition, so both arms of a branch
// are taken in one pass and joined again, as in MultiSE (Sen et al., 2015). Objects are told apart by the call that made
// them. A range loop turns once for each entry of its list, and any other loop once. What is handed to a library or
// to a goroutine runs after main, and twice, so that each such task sees what the others wrote.
//
// Where it does not know, it errs towards a call that may run, at a level below condition.Sometime. It errs the other
// way in these cases: a method that reflection finds by name, or code that only a library's own registry reaches, is
// never run, and a write through a pointer that was lost is not seen. It takes a program's checks of its own input to pass.
package machine

import (
	"cmp"
	"context"
	"go/token"
	"go/types"
	"hash/maphash"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

// Model says what a call does in place of its code, and reports whether it knows.
type Model func(Call) (result Value, isKnown bool)

// Machine is one run of a program.
type Machine struct {
	*program.Program
	ctx    context.Context //nolint:containedctx // A machine lives for one call of Run.
	models []Model
	space  *condition.Space

	path path
	// running is the condition under which the program has not ended.
	running condition.Cond
	frame   *frame
	depth   int

	clock, steps int
	// noted counts what models have noted, and the tasks that were handed over.
	noted       int
	seed        maphash.Seed
	plans       map[*ssa.Function]*plan
	globals     map[*ssa.Global]*Cell
	initialized map[*ssa.Package]bool
	// boxed holds one value of each of the program's types that has been put in an interface.
	boxed []Boxed

	schedule
}

// New makes a machine for a program.
func New(code *program.Program) *Machine {
	return &Machine{
		Program: code, space: condition.NewSpace(), path: path{when: condition.Always}, running: condition.Always, seed: maphash.MakeSeed(),
		plans: map[*ssa.Function]*plan{}, globals: map[*ssa.Global]*Cell{}, initialized: map[*ssa.Package]bool{},
		schedule: schedule{scheduled: map[shape]*task{}},
	}
}

// mostSteps bounds the work of one run, in instructions. Working out a condition counts as conditionSteps.
const (
	mostSteps      = 24_000_000
	conditionSteps = 3
	pairsInStep    = 16
)

// Run runs the program, and reports whether it came to the end within its bounds. The first model that knows a call counts.
func (m *Machine) Run(ctx context.Context, models ...Model) bool {
	m.ctx, m.models = ctx, models
	for _, root := range m.Roots {
		m.initialize(root)
		if main := root.Func("main"); main != nil && root.Pkg.Name() == "main" {
			m.Apply(Of(main))
			continue
		}
		for _, function := range m.Exported(root) {
			m.later(Of(function), nil, func() { m.Apply(Of(function)) })
		}
	}
	return m.runTasks()
}

func (m *Machine) isSpent() bool {
	return m.steps+m.space.Size()*conditionSteps > mostSteps || m.ctx.Err() != nil
}

// Note tells the machine that the code which runs matters to a model, and so deserves more work.
func (m *Machine) Note() { m.noted++ }

// Ran gives, for each file, the condition under which any of its functions has run.
func (m *Machine) Ran() map[*token.File]condition.Cond {
	files := map[*token.File]condition.Cond{}
	for function, p := range m.plans {
		if file := m.FileOf(function.Pos()); file != nil && !strings.HasPrefix(function.Name(), "init") {
			files[file] = p.ran.Or(cmp.Or(files[file], condition.Never))
		}
	}
	return files
}

func (m *Machine) tick() int {
	m.clock++
	return m.clock
}

// When is the condition under which the present instruction runs.
func (m *Machine) When() condition.Cond { return m.path.when.And(m.running) }

// Test gives the condition that a test holds.
func (m *Machine) Test(source condition.Source, check condition.Check, text string) condition.Cond {
	return m.space.When(condition.Test{Source: source, Check: check, Text: text})
}

func (m *Machine) build(function *ssa.Function) {
	if pkg := m.PackageOf(function); pkg.IsFollowed() {
		m.Code(pkg).Build()
	}
}

// initialize runs a package's initializers, before all else as far as conditions go. A dependency's wait until
// one of its variables is used, since most of them never are.
func (m *Machine) initialize(pkg *ssa.Package) {
	if m.initialized[pkg] {
		return
	}
	m.initialized[pkg] = true
	for _, imported := range pkg.Pkg.Imports() {
		if own := m.ByTypes(imported); own.IsFollowed() && own.Own {
			m.initialize(m.Code(own))
		}
	}
	outer := m.path
	m.path = path{when: condition.Always}
	pkg.Build()
	m.run(pkg.Func("init"), nil, nil)
	m.path = outer
}

func (m *Machine) global(variable *ssa.Global) *Cell {
	if m.globals[variable] != nil {
		return m.globals[variable]
	}
	cell := &Cell{Type: pointee(variable.Type()), whole: Zero, origin: &origin{under: condition.Always}}
	m.globals[variable] = cell
	switch pkg := m.ByTypes(variable.Pkg.Pkg); {
	case pkg.IsFollowed():
		m.initialize(variable.Pkg)
	case variable.Object() == nil:
	case pkg.Path() == "os" && variable.Name() == "Args":
		cell.whole = Of(Told{condition.Source{Key: condition.Arguments}, Items})
	default:
		cell.whole = Of(&Made{Call: Call{Object: variable.Object()}, doubt: condition.IfData, origin: *cell.origin})
		m.readLiteral(pkg, variable.Object(), cell)
	}
	return cell
}

// readLiteral reads from its declaration a library's variable such as SchemeGroupVersion.
func (m *Machine) readLiteral(pkg *program.Package, variable types.Object, cell *Cell) {
	for name, text := range m.InitialTexts(pkg, variable.Name()) {
		if field := cell.Field(name); field != nil {
			cell.whole, field.whole = Zero, Of(text)
		}
	}
}
