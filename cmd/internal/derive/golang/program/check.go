package program

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
)

// Package is a package with its types. Only one that is followed has its function bodies checked.
type Package struct {
	*types.Package
	// Files are kept for a package that is followed, or that may declare kinds or clients.
	Files []*ast.File
	// Own marks the user's code: the main module, and modules that a folder replaces.
	Own bool
	// Generated marks the output of client-gen and informer-gen, which is known by its shape and not followed.
	Generated bool
	// Folder holds its files, and Version is that of its module, if that has one.
	Folder, Version string

	followed bool
	info     *types.Info
	fault    error
	done     chan struct{}
}

// checker type-checks packages from source. Export data would take a build of every dependency.
type checker struct {
	*Loader
	usesClient map[*packages.Package]bool
}

// checkAll gives the roots and all that they import, each after its imports.
func (c *checker) checkAll(ctx context.Context, roots []*packages.Package) []*Package {
	var all []*Package
	var unchecked []*packages.Package
	for listed := range packages.Postorder(roots) {
		if c.known[listed.ID] == nil {
			c.known[listed.ID], unchecked = &Package{done: make(chan struct{})}, append(unchecked, listed)
		}
		all = append(all, c.known[listed.ID])
	}
	var group sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, listed := range unchecked {
		pkg := c.known[listed.ID]
		group.Go(func() {
			defer close(pkg.done)
			for _, imported := range listed.Imports {
				<-c.known[imported.ID].done
			}
			cores <- struct{}{}
			defer func() { <-cores }()
			if ctx.Err() == nil {
				c.check(listed, pkg)
			}
		})
	}
	group.Wait()
	return all
}

func (c *checker) check(listed *packages.Package, pkg *Package) {
	if listed.PkgPath == "unsafe" {
		pkg.Package = types.Unsafe
		return
	}
	module := listed.Module
	pkg.Folder = listed.Dir
	isKnown := within(listed.PkgPath, ClientGo) || within(listed.PkgPath, ControllerRuntime)
	pkg.Own = !isKnown && module != nil && (module.Main || module.Replace != nil && module.Replace.Version == "")
	keepsFiles := pkg.Own || c.usesClient[listed] || importsMachinery(listed)
	mayFollow := pkg.Own || slices.Contains(plumbing, listed.PkgPath) || c.usesClient[listed] && !isKnown && !isFramework(listed.PkgPath)
	files := c.parse(listed, pkg, keepsFiles && !isBuiltIn(listed.PkgPath), mayFollow || c.usesClient[listed] && !isKnown)
	pkg.Generated = c.usesClient[listed] && slices.ContainsFunc(files, isGeneratedClient)
	pkg.followed = mayFollow && !pkg.Generated
	if pkg.followed {
		pkg.info = newInfo()
	}
	config := types.Config{
		IgnoreFuncBodies: !pkg.followed,
		Sizes:            types.SizesFor("gc", runtime.GOARCH),
		Importer:         importer(func(path string) *Package { return c.known[cmp.Or(listed.Imports[path], listed).ID] }),
		Error:            func(err error) { pkg.fault = cmp.Or(pkg.fault, err) },
	}
	if module != nil && module.GoVersion != "" {
		config.GoVersion = "go" + module.GoVersion
	}
	if module != nil {
		pkg.Version = cmp.Or(module.Replace, module).Version
	}
	pkg.Package, _ = config.Check(listed.PkgPath, c.files, files, pkg.info)
	if keepsFiles || pkg.followed {
		pkg.Files = files
	}
}

func (c *checker) parse(listed *packages.Package, pkg *Package, withComments, withBodies bool) []*ast.File {
	mode := parser.SkipObjectResolution
	if withComments {
		mode |= parser.ParseComments
	}
	var files []*ast.File
	for _, path := range listed.GoFiles {
		file, err := c.parseFile(path, mode, withBodies)
		if pkg.fault = cmp.Or(pkg.fault, err); file != nil {
			files = append(files, file)
		}
	}
	return files
}

func (c *checker) parseFile(path string, mode parser.Mode, withBodies bool) (*ast.File, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !withBodies {
		if file, err := parser.ParseFile(c.files, path, withoutBodies(text), mode); err == nil {
			return file, nil
		}
	}
	return parser.ParseFile(c.files, path, text, mode)
}

// withoutBodies empties the functions of a file that gofmt has laid out, which spares the parser most of a dependency.
// A file that it gets wrong does not parse.
func withoutBodies(text []byte) []byte {
	kept, isInside := make([]byte, 0, len(text)/4), false
	for line := range bytes.Lines(text) {
		if isInside = isInside && string(line) != "}\n"; !isInside {
			kept = append(kept, line...)
			isInside = bytes.HasPrefix(line, []byte("func ")) && bytes.HasSuffix(line, []byte(" {\n"))
		}
	}
	return kept
}

// plumbing lists the small libraries that values pass through, and whose code says best what becomes of them.
var plumbing = []string{
	"cmp", "maps", "slices", Schema, "k8s.io/apimachinery/pkg/util/sets",
	"k8s.io/utils/ptr", "k8s.io/utils/pointer", "k8s.io/utils/set", "k8s.io/utils/strings/slices", "k8s.io/utils/env",
}

// isFramework reports whether a package holds much that few programs run. The conventions know what these ask for.
func isFramework(path string) bool {
	return within(path, "k8s.io/apiserver") || within(path, "k8s.io/component-base")
}

// isBuiltIn reports whether a package declares the API server's own kinds, whose markers are not needed.
func isBuiltIn(path string) bool { return within(path, "k8s.io/api") }

func importsMachinery(listed *packages.Package) bool {
	return listed.Imports[Schema] != nil || listed.Imports["k8s.io/apimachinery/pkg/apis/meta/v1"] != nil
}

var generatedName = regexp.MustCompile(`^[A-Z]\w*(?:Getter|Informer|InformerFactory)$|^(?:Clientset|Interface)$`)

func isGeneratedClient(file *ast.File) bool {
	if !ast.IsGenerated(file) {
		return false
	}
	for node := range ast.Preorder(file) {
		if spec, isType := node.(*ast.TypeSpec); isType && generatedName.MatchString(spec.Name.Name) {
			return true
		}
	}
	return false
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

type importer func(path string) *Package

func (find importer) Import(path string) (*types.Package, error) {
	if pkg := find(path); pkg != nil && pkg.Package != nil {
		return pkg.Package, nil
	}
	return nil, fmt.Errorf("go list does not know %s", path)
}
