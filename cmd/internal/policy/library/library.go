// Package library indexes Rego source without parsing it, so that a run compiles only what it can use.
package library

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scopecheck/policy"
)

// The packages under which each rule and each program has its own.
const (
	RulesPackage    = "lib.scopecheck.rules"
	ProgramsPackage = "lib.scopecheck.programs"
)

// Module is one Rego file.
type Module struct {
	Path    string
	Source  string
	Package string
	// Imports are the paths imported from data, without "data.".
	Imports []string
}

// Library is a set of modules.
type Library struct {
	byPackage map[string][]Module
	rules     []Rule
	programs  []Program
}

// Embedded is the policy that is built into the binary.
var Embedded = sync.OnceValues(func() (*Library, error) {
	modules, err := Read(policy.Files)
	if err != nil {
		return nil, err
	}
	return (&Library{}).With(modules...)
})

// Read gives the modules in a file tree, without tests.
func Read(tree fs.FS) ([]Module, error) {
	var modules []Module
	err := fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".rego") || strings.HasSuffix(path, "_test.rego") {
			return err
		}
		source, err := fs.ReadFile(tree, path)
		modules = append(modules, NewModule(path, string(source)))
		return err
	})
	return modules, err
}

// NewModule reads a module's package and imports from the top of its source.
func NewModule(path, source string) Module {
	module := Module{Path: path, Source: source}
	for line := range strings.Lines(source) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case len(words) > 1 && words[0] == "package":
			module.Package = words[1]
		case len(words) > 1 && words[0] == "import":
			if imported, isData := strings.CutPrefix(words[1], "data."); isData {
				module.Imports = append(module.Imports, imported)
			}
		default:
			return module
		}
	}
	return module
}

// With gives a library that holds more modules.
func (l *Library) With(modules ...Module) (*Library, error) {
	next := &Library{byPackage: map[string][]Module{}, rules: slices.Clone(l.rules), programs: slices.Clone(l.programs)}
	maps.Copy(next.byPackage, l.byPackage)
	for _, module := range modules {
		next.byPackage[module.Package] = append(slices.Clip(next.byPackage[module.Package]), module)
		if err := next.register(module); err != nil {
			return nil, fmt.Errorf("%s: %w", module.Path, err)
		}
	}
	return next, nil
}

var entryPackage = regexp.MustCompile(`^(.*)\.(\w+)$`)

func (l *Library) register(module Module) error {
	match := entryPackage.FindStringSubmatch(module.Package)
	switch {
	case match == nil:
	case match[1] == ProgramsPackage && strings.Contains(module.Source, "\nprogram :="):
		l.programs = append(l.programs, readProgram(module))
	case match[1] == RulesPackage && strings.HasPrefix(module.Source, metadataHeading):
		rule, err := readRule(module, match[2])
		l.rules = append(l.rules, rule)
		return err
	}
	return nil
}

// Packages lists every package.
func (l *Library) Packages() []string { return slices.Sorted(maps.Keys(l.byPackage)) }

// Closure gives the modules of some packages and of all that they import. Importing the parent of
// the rules or the programs brings none of them.
func (l *Library) Closure(packages ...string) []Module {
	var modules []Module
	seen := map[string]bool{}
	for queue := slices.Clone(packages); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, module := range l.byPackage[queue[0]] {
			modules = append(modules, module)
			queue = append(queue, module.Imports...)
		}
	}
	slices.SortFunc(modules, func(a, b Module) int { return strings.Compare(a.Path, b.Path) })
	return modules
}
