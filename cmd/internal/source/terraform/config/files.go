package config

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
)

// files is the only way to the disk. It keeps reads inside the repository.
type files struct {
	root string
	// repository is the checkout that holds the root module, or "" when there is none.
	repository string
	// modules holds the parsed modules, by real path.
	modules map[string]*module
}

var errOutside = errors.New("it lies outside the repository")

// secretFile matches the files that a configuration may name but that are never opened.
var secretFile = regexp.MustCompile(`(?i)\.(tfstate|tfvars)(\.|$)|\.(pem|key|p12|pfx|env)$|credentials|kubeconfig|^id_`)

func newFiles(root string) *files {
	found := &files{root: root, modules: map[string]*module{}}
	for folder := realPath(root); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			found.repository = folder
			break
		}
	}
	return found
}

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func within(folder, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// readText gives Unix line ends, so that a script in a checkout made on Windows still parses.
func readText(path string) ([]byte, error) {
	text, err := document.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if text, err = document.Normalize(text); err != nil {
		return nil, document.FileError(path, err)
	}
	return text, nil
}

// readFound is readText for a file that the user did not name, and so may not be a pipe.
func readFound(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, document.FileError(path, document.ErrIrregular)
	}
	return readText(path)
}

// source reads a file that Terraform finds by its name: a module's, or a tfvars file.
func (f *files) source(path string) ([]byte, error) {
	target := realPath(path)
	_, inside := within(f.repository, target)
	if !inside && (f.repository != "" || filepath.Ext(target) != filepath.Ext(path)) {
		return nil, &os.PathError{Op: "read", Path: path, Err: errOutside}
	}
	return readFound(path)
}

// data reads a file that an expression names. Without a repository, the modules' folders are the limit.
func (f *files) data(path string) ([]byte, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.root, path)
	}
	path = realPath(path)
	if !secretFile.MatchString(filepath.Base(path)) {
		if visibleIn(f.repository, path) {
			return readFound(path)
		}
		for folder := range f.modules {
			if visibleIn(folder, path) {
				return readFound(path)
			}
		}
	}
	return nil, errOutside
}

// visibleIn reports whether path lies in folder, and in no hidden folder such as .git or .aws there.
func visibleIn(folder, path string) bool {
	relative, inside := within(folder, path)
	return inside && !slices.ContainsFunc(strings.Split(filepath.ToSlash(relative), "/"), func(name string) bool {
		return strings.HasPrefix(name, ".")
	})
}

// installed returns the folder into which "terraform init" put a module, such as "eks.kms", or "".
func (f *files) installed(key string) string {
	text, err := f.source(filepath.Join(f.root, ".terraform", "modules", "modules.json"))
	var index struct{ Modules []struct{ Key, Dir string } }
	if err != nil || json.Unmarshal(text, &index) != nil {
		return ""
	}
	for _, entry := range index.Modules {
		if entry.Key == key {
			return filepath.Join(f.root, entry.Dir)
		}
	}
	return ""
}
