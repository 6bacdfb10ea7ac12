// Package program loads a Go program. It has the code of the user's packages and of the libraries that are built on
// the Kubernetes clients. Of all else, those clients included, it has the declarations.
package program

import (
	"cmp"
	"context"
	"errors"
	"go/token"
	"go/types"
	"path"
	"path/filepath"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
)

// The import paths of the libraries that are known, and so not followed.
const (
	ClientGo          = "k8s.io/client-go"
	ControllerRuntime = "sigs.k8s.io/controller-runtime"
	Schema            = "k8s.io/apimachinery/pkg/runtime/schema"
)

// Program is a main package and all that it imports.
type Program struct {
	// LeftOut holds the files that use Kubernetes and take cgo or a build tag.
	LeftOut []evidence.Position
	// Packages holds every package, each after its imports.
	Packages []*Package
	// Roots holds the main package, or the packages of a library.
	Roots []*ssa.Package
	// Faults are the packages that should have been followed, and do not compile.
	Faults []Fault

	folder  string
	files   *token.FileSet
	code    *ssa.Program
	byTypes map[*types.Package]*Package
}

// Fault is the first error of a package.
type Fault struct {
	Package *Package
	At      evidence.Position
	Err     error
}

// Loader loads programs one after another. Those of one module share the work on the packages that they all import.
// Its zero value is ready.
type Loader struct {
	module string
	files  *token.FileSet
	known  map[string]*Package
}

// Load reads the program in a folder, whose path is absolute and without links. It runs `go list`, with downloads off, and nothing else.
func (l *Loader) Load(ctx context.Context, folder string) (*Program, error) {
	found, err := list(ctx, folder)
	if err != nil {
		return nil, err
	}
	if hidesMain(folder, found) {
		return nil, errors.New("its main package takes cgo or a build tag; GOFLAGS can name the tag")
	}
	c := checker{l, clientUsers(found)}
	roots, err := chooseRoots(folder, found, c.usesClient)
	if err != nil {
		return nil, err
	}
	if err := listingError(roots); err != nil {
		return nil, err
	}
	if module := cmp.Or(roots[0].Module, &packages.Module{}).GoMod; module == "" || module != l.module {
		*l = Loader{module, token.NewFileSet(), map[string]*Package{}}
	}
	p := &Program{folder: folder, files: c.files, Packages: c.checkAll(ctx, roots), byTypes: map[*types.Package]*Package{}}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	p.create()
	for _, file := range leftOut(roots) {
		p.LeftOut = append(p.LeftOut, evidence.Position{File: Relative(folder, file), Line: 1})
	}
	for _, root := range roots {
		if pkg := c.known[root.ID]; pkg.followed {
			p.Roots = append(p.Roots, p.Code(pkg))
		}
	}
	return p, nil
}

func (p *Program) create() {
	p.code = ssa.NewProgram(p.files, ssa.InstantiateGenerics)
	for _, pkg := range p.Packages {
		p.byTypes[pkg.Package] = pkg
		if pkg.info != nil && pkg.fault != nil {
			pkg.followed, p.Faults = false, append(p.Faults, p.faultOf(pkg))
		}
		if pkg.followed {
			p.code.CreatePackage(pkg.Package, pkg.Files, pkg.info, true)
		} else {
			p.code.CreatePackage(pkg.Package, nil, nil, true)
		}
	}
}

func (p *Program) faultOf(pkg *Package) Fault {
	if typed, isTyped := errors.AsType[types.Error](pkg.fault); isTyped {
		return Fault{pkg, p.Position(pkg, typed.Pos), errors.New(firstLine(typed.Msg))}
	}
	return Fault{pkg, evidence.Position{File: pkg.Path()}, pkg.fault}
}

// Exported gives the functions and methods at which a library may be entered.
func (p *Program) Exported(library *ssa.Package) (entries []*ssa.Function) {
	for _, name := range library.Pkg.Scope().Names() {
		object := library.Pkg.Scope().Lookup(name)
		if function := library.Func(name); function != nil && object.Exported() {
			entries = append(entries, function)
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

// Code gives a package's functions, which have no instructions until it is built.
func (p *Program) Code(pkg *Package) *ssa.Package { return p.code.Package(pkg.Package) }

// Method gives the function that serves a method for a type, or nil.
func (p *Program) Method(of types.Type, method *types.Func) *ssa.Function {
	if selection := p.code.MethodSets.MethodSet(of).Lookup(method.Pkg(), method.Name()); selection != nil {
		return p.code.MethodValue(selection)
	}
	return nil
}

// ByTypes gives the package with some types.
func (p *Program) ByTypes(pkg *types.Package) *Package { return p.byTypes[pkg] }

// Follows reports whether the code that declares an object is followed.
func (p *Program) Follows(object types.Object) bool { return p.byTypes[object.Pkg()].IsFollowed() }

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

// IsFollowed reports whether there is a package, and its code is known.
func (pkg *Package) IsFollowed() bool { return pkg != nil && pkg.followed }

// FileOf gives the file that holds a place.
func (p *Program) FileOf(at token.Pos) *token.File { return p.files.File(at) }

// Position spells a place in the user's code from the program's folder, and any other by its import path.
func (p *Program) Position(pkg *Package, at token.Pos) evidence.Position {
	position := p.files.PositionFor(at, false)
	if !pkg.Own || !at.IsValid() {
		return evidence.Position{File: path.Join(pkg.Path(), filepath.Base(position.Filename)), Line: position.Line}
	}
	return evidence.Position{File: Relative(p.folder, position.Filename), Line: position.Line}
}

// Relative spells a file from a folder. It starts with a dot, as no import path does.
func Relative(folder, file string) string {
	below, _ := filepath.Rel(folder, file)
	return "./" + filepath.ToSlash(below)
}
