// Package ownrules adds a user's conftest policies, and private catalogue entries, to the library.
package ownrules

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/policy/library"
)

// module is one of the user's files.
type module struct {
	library.Module
	syntax *ast.Module
}

// Load gives the built-in library with the Rego of some files or folders added.
func Load(paths []string) (*library.Library, error) {
	builtIn, err := library.Embedded()
	if err != nil || len(paths) == 0 {
		return builtIn, err
	}
	modules, err := readAll(paths)
	if err != nil {
		return nil, err
	}
	if modules, err = withoutOurs(modules, builtIn); err != nil {
		return nil, err
	}
	added, err := bridges(modules)
	if err != nil {
		return nil, err
	}
	for _, own := range modules {
		added = append(added, own.Module)
	}
	extended, err := builtIn.With(added...)
	if err != nil {
		return nil, err
	}
	if len(modules) > 0 && len(extended.Rules())+len(extended.Programs()) == len(builtIn.Rules())+len(builtIn.Programs()) {
		return nil, fmt.Errorf("%s: no package has a deny, violation or warn rule, and none is a catalogue entry", strings.Join(paths, ", "))
	}
	return extended, nil
}

func readAll(paths []string) ([]module, error) {
	files := map[string]bool{}
	for _, root := range paths {
		found, err := regoFiles(root)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			files[file] = true
		}
	}
	var modules []module
	var problems []error
	for _, file := range slices.Sorted(maps.Keys(files)) {
		own, err := read(file)
		modules, problems = append(modules, own), append(problems, err)
	}
	return modules, errors.Join(problems...)
}

func regoFiles(root string) ([]string, error) {
	// The walk does not follow a link by itself, not even at its root.
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		root += string(filepath.Separator)
	}
	var files []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, ".rego") && !strings.HasSuffix(path, "_test.rego") {
			files = append(files, filepath.Clean(path))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = errors.New("it holds no .rego file")
	}
	if err != nil {
		return nil, document.FileError(filepath.Clean(root), err)
	}
	return files, nil
}

func read(path string) (module, error) {
	text, err := document.ReadFile(path)
	if err != nil {
		return module{}, err
	}
	if text, err = document.Normalize(text); err != nil {
		return module{}, fmt.Errorf("%s: %w", path, err)
	}
	syntax, err := ast.ParseModuleWithOpts(path, string(text), ast.ParserOptions{RegoVersion: ast.RegoV1})
	if err != nil {
		return module{}, err
	}
	if syntax == nil {
		return module{}, fmt.Errorf("%s: it has no package", path)
	}
	own := module{syntax: syntax, Module: library.Module{Path: path, Source: string(text), Package: packageName(syntax.Package.Path)}}
	ast.WalkRefs(syntax, func(ref ast.Ref) bool {
		if name := ref.String(); name == ast.HTTPSend.Name || name == ast.NetLookupIPAddr.Name {
			err = fmt.Errorf("%s:%d: %s is not available: scopecheck opens no network connection", path, ref[0].Location.Row, name)
		}
		// Users need not import what they use, and may import a single rule. Any start of a reference may be a package.
		for end := 2; ref.HasPrefix(ast.DefaultRootRef) && end <= len(ref); end++ {
			own.Imports = append(own.Imports, packageName(ref[:end]))
		}
		return false
	})
	return own, err
}

func packageName(path ast.Ref) string { return strings.TrimPrefix(path.String(), "data.") }

// withoutOurs leaves out a copy of this project's policy, which `conftest pull` puts among the user's.
func withoutOurs(modules []module, builtIn *library.Library) ([]module, error) {
	taken := builtIn.Packages()
	if slices.ContainsFunc(modules, isOurEntry) {
		return slices.DeleteFunc(modules, func(own module) bool {
			return isOurEntry(own) || slices.Contains(taken, own.Package) || own.Package == "gatekeeper" || own.Package == "testing"
		}), nil
	}
	for _, own := range modules {
		if slices.Contains(taken, own.Package) {
			return nil, fmt.Errorf("%s: the package %s is built in; give yours another name", own.Path, own.Package)
		}
	}
	return modules, nil
}

func isOurEntry(own module) bool {
	return own.Package == "main" && slices.Contains(own.Imports, "scopecheck.results")
}
