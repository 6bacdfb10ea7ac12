package program

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// foreignTag matches the build tags of other machines, and those that by custom mark no part of a program.
var foreignTag = regexp.MustCompile(`^(windows|darwin|\w*bsd|solaris|aix|plan9|js|wasm|arm\w*|386|ppc\w*|s390x|` +
	`ignore\w*|tools|mage|generate|\w*test\w*|e2e|integration|\w*fuzz)$`)

// takesBuildOption gives the head of a Go file that an image may hold, though only cgo or a build tag brings it in, or nil.
func takesBuildOption(file string) *ast.File {
	if filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
		return nil
	}
	head, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return nil
	}
	for _, group := range head.Comments {
		for _, comment := range group.List {
			if wanted, err := constraint.Parse(comment.Text); err == nil && wanted.Eval(func(tag string) bool { return !foreignTag.MatchString(tag) }) {
				return head
			} else if err == nil {
				return nil
			}
		}
	}
	if !imports(head, `"C"`) {
		return nil
	}
	return head
}

func imports(head *ast.File, part string) bool {
	return slices.ContainsFunc(head.Imports, func(spec *ast.ImportSpec) bool { return strings.Contains(spec.Path.Value, part) })
}

// leftOut gives the user's files that use Kubernetes, and that the listing passed over for want of a build option.
func leftOut(roots []*packages.Package) (files []string) {
	for pkg := range packages.Postorder(roots) {
		if pkg.Module == nil || !pkg.Module.Main {
			continue
		}
		for _, file := range pkg.IgnoredFiles {
			if head := takesBuildOption(file); head != nil && imports(head, "k8s.io/") {
				files = append(files, file)
			}
		}
	}
	return files
}

// hidesMain reports whether a folder that was not listed holds a main package all the same.
func hidesMain(folder string, found []*packages.Package) bool {
	files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	isListed := slices.ContainsFunc(found, func(pkg *packages.Package) bool { return pkg.Dir == folder })
	return !isListed && slices.ContainsFunc(files, func(file string) bool {
		head := takesBuildOption(file)
		return head != nil && head.Name.Name == "main"
	})
}
