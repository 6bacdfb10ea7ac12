package flux

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"
	"sigs.k8s.io/kustomize/api/konfig"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/kustomize"
)

// tree is the content of a source: a folder, or else files that are gathered from several.
type tree struct {
	safefs.Checkout
	// ignored matches what the source leaves out of the folder.
	ignored gitignore.Matcher
	// files holds the real file for each slash-separated path.
	files map[string]string
	// standsIn is set where a folder of the checkout is taken for an artifact.
	standsIn bool
	err      error
}

// newTree reads what a source ignores. Its own patterns replace Flux's defaults, and outrank .sourceignore.
func newTree(checkout safefs.Checkout, own any) tree {
	t, patterns := tree{Checkout: checkout}, sourceignore.VCSPatterns(nil)
	if own == nil {
		patterns = append(patterns, sourceignore.DefaultPatterns(nil)...)
	}
	t.eachFile(func(file string) {
		if filepath.Base(file) == sourceignore.IgnoreFile {
			text, _ := document.ReadRegular(file)
			patterns = append(patterns, sourceignore.ReadPatterns(bytes.NewReader(text), t.segments(filepath.Dir(file)))...)
		}
	})
	t.ignored = sourceignore.NewMatcher(append(patterns, sourceignore.ReadPatterns(strings.NewReader(manifest.Text(own)), nil)...))
	return t
}

func (t tree) eachFile(visit func(file string)) {
	// The separator makes the walk follow the folder itself where it is a link.
	_ = filepath.WalkDir(t.Root+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return filepath.SkipDir
		}
		if entry.Type().IsRegular() || !entry.IsDir() && t.Admit(file) == nil {
			visit(filepath.Clean(file))
		}
		return nil
	})
}

func (t tree) segments(file string) []string {
	relative, err := filepath.Rel(t.Root, file)
	if err != nil || relative == "." {
		return nil
	}
	return strings.Split(filepath.ToSlash(relative), "/")
}

// admits reports whether a file is in the source's artifact. A later pattern may bring back a file of an ignored
// folder, so only a kustomization's folder is ever left out whole.
func (t tree) admits(file string, isFolder bool) bool {
	if t.ignored == nil || isFolder && !kustomize.In(file) {
		return filepath.Base(file) != ".git"
	}
	if isFolder {
		file, _ = kustomize.File(file)
	}
	return !t.ignored.Match(t.segments(file), false)
}

// list gives the real file for each path in the tree.
func (t tree) list() map[string]string {
	if t.files != nil {
		return t.files
	}
	files := map[string]string{}
	t.eachFile(func(file string) {
		if t.admits(file, false) {
			files[path.Join(t.segments(file)...)] = file
		}
	})
	return files
}

// file gives the real place of a file, or of a chart's folder.
func (t tree) file(name string) (string, error) {
	if t.files == nil {
		return t.Join(name)
	}
	if file, found := t.files[path.Join(".", name)]; found {
		return file, nil
	}
	if file, found := t.files[path.Join(".", name, "Chart.yaml")]; found {
		return filepath.Dir(file), nil
	}
	return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func (t tree) hasKustomization(folder string) bool {
	return slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
		file, err := t.file(path.Join(folder, name))
		_, statErr := os.Stat(file)
		return err == nil && statErr == nil
	})
}
