// Package program loads a Go program, finds the code that its main package can reach, and traces values
// to where they come from. It follows the user's code and the libraries built on the Kubernetes clients,
// but not those clients themselves.
package program

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"path"
	"path/filepath"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/safefs"
)

// The import paths of the libraries that are known, and so not followed.
const (
	ClientGo          = "k8s.io/client-go"
	ControllerRuntime = "sigs.k8s.io/controller-runtime"
	Schema            = "k8s.io/apimachinery/pkg/runtime/schema"
)

// Program is the code that a main package can reach.
type Program struct {
	// Packages holds every package, each after its imports.
	Packages []*Package
	// Instructions are those of the functions that can be reached.
	Instructions []ssa.Instruction
	// Faults are the packages that should have been followed, and do not compile.
	Faults []Fault

	folder  string
	files   *token.FileSet
	code    *ssa.Program
	byTypes map[*types.Package]*Package
	index
}

// Fault is the first error of a package.
type Fault struct {
	Package *Package
	Err     error
}

// Load reads the program in a folder. It runs `go list`, with downloads off, and nothing else.
func Load(ctx context.Context, folder string) (*Program, error) {
	absolute, err := safefs.Real(folder)
	if err != nil {
		return nil, err
	}
	found, err := list(ctx, absolute)
	if err != nil {
		return nil, err
	}
	c := checker{files: token.NewFileSet(), usesClient: clientUsers(found), checked: map[*packages.Package]*Package{}}
	roots, err := chooseRoots(absolute, found, c.usesClient)
	if err != nil {
		return nil, err
	}
	if err := listingError(roots); err != nil {
		return nil, err
	}
	p := &Program{folder: folder, files: c.files, Packages: c.checkAll(ctx, roots), byTypes: map[*types.Package]*Package{}}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	p.create()
	var entries []*ssa.Function
	for _, root := range roots {
		entries = append(entries, p.entries(c.checked[root])...)
	}
	p.reach(entries)
	return p, nil
}

func (p *Program) create() {
	p.code = ssa.NewProgram(p.files, ssa.InstantiateGenerics)
	for _, pkg := range p.Packages {
		p.byTypes[pkg.Package] = pkg
		if pkg.followed && pkg.fault != nil {
			pkg.followed, p.Faults = false, append(p.Faults, Fault{pkg, p.describe(pkg)})
		}
		if pkg.followed {
			p.code.CreatePackage(pkg.Package, pkg.Files, pkg.info, true)
		} else {
			p.code.CreatePackage(pkg.Package, nil, nil, true)
		}
	}
	p.code.Build()
}

func (p *Program) describe(pkg *Package) error {
	if typed, isTyped := errors.AsType[types.Error](pkg.fault); isTyped {
		return fmt.Errorf("%s: %s", p.Position(pkg, typed.Pos), firstLine(typed.Msg))
	}
	return pkg.fault
}

// entries are where a root starts: at main, or for a library at all that it exports.
func (p *Program) entries(root *Package) []*ssa.Function {
	built := p.code.Package(root.Package)
	entries := []*ssa.Function{built.Func("init"), built.Func("main")}
	if root.Name() == "main" {
		return entries
	}
	for _, name := range root.Scope().Names() {
		object := root.Scope().Lookup(name)
		if object.Exported() {
			entries = append(entries, built.Func(name))
		}
		if named, isNamed := object.Type().(*types.Named); isNamed && named.Obj() == object && !types.IsInterface(named) {
			for method := range named.Methods() {
				if method.Exported() {
					entries = append(entries, p.code.FuncValue(method))
				}
			}
		}
	}
	return entries
}

// Declaring gives the package that declares an object. It is nil for what the language declares.
func (p *Program) Declaring(object types.Object) *Package { return p.byTypes[object.Pkg()] }

// PackageOf gives the package that declares a function, or nil.
func (p *Program) PackageOf(function *ssa.Function) *Package {
	for function.Parent() != nil {
		function = function.Parent()
	}
	if object := function.Object(); object != nil {
		return p.byTypes[object.Pkg()]
	}
	if function.Pkg != nil {
		return p.byTypes[function.Pkg.Pkg]
	}
	return nil
}

func (pkg *Package) isFollowed() bool { return pkg != nil && pkg.followed }

// Position spells a place in the user's code as the folder was spelt, and any other by its import path.
func (p *Program) Position(pkg *Package, at token.Pos) evidence.Position {
	position := p.files.PositionFor(at, false)
	if !pkg.Own || !at.IsValid() {
		return evidence.Position{File: path.Join(pkg.Path(), filepath.Base(position.Filename)), Line: position.Line}
	}
	return evidence.Position{File: safefs.Like(p.folder, position.Filename), Line: position.Line}
}
