package fix

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/safefs"
)

// Edits are the changes to some files. The zero value holds none.
type Edits struct{ drafts drafts }

// Patch gives the edits as `git apply` takes them in the working directory.
func (e Edits) Patch() ([]byte, error) {
	var patch []byte
	for _, path := range slices.Sorted(maps.Keys(e.drafts)) {
		name := fromHere(path)
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s lies outside the working directory, where a patch cannot reach: run fix above it, or pass --write", path)
		}
		_, hunks, _ := bytes.Cut(diff.Diff("a", e.drafts[path].original, "b", e.drafts[path].text()), []byte("+++ b\n"))
		patch = fmt.Appendf(patch, "--- %s\n+++ %s\n%s", patchName("a/", name), patchName("b/", name), hunks)
	}
	return patch, nil
}

func fromHere(path string) string {
	if relative, err := filepath.Rel(realPath("."), realPath(path)); err == nil {
		return relative
	}
	return path
}

func patchName(side, path string) string {
	name := side + filepath.ToSlash(filepath.Clean(path))
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '"' || r == '\\' || r == 0x7f }) {
		return name
	}
	// git reads C's quoting, which has octal escapes and no others that Go would write.
	quoted := []byte{'"'}
	for _, b := range []byte(name) {
		if b < ' ' || b == '"' || b == '\\' || b == 0x7f {
			quoted = fmt.Appendf(quoted, `\%03s`, strconv.FormatInt(int64(b), 8))
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}

// Write applies the edits. It writes nothing if a file has changed since it was read.
func (e Edits) Write() error {
	modes := map[string]os.FileMode{}
	for path, file := range e.drafts {
		info, err := os.Lstat(path)
		if err != nil {
			return err
		}
		if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, file.original) {
			return fmt.Errorf("%s has changed since it was read, so nothing was written", path)
		}
		modes[path] = info.Mode().Perm()
	}
	for _, path := range slices.Sorted(maps.Keys(e.drafts)) {
		if err := safefs.WriteWhole(path, e.drafts[path].text(), modes[path]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// Attach gives each finding the edits that were made for it.
func (e Edits) Attach(findings []verdict.Finding) {
	for i, finding := range findings {
		for _, path := range slices.Sorted(maps.Keys(e.drafts)) {
			findings[i].Edits = append(findings[i].Edits, e.drafts[path].editsFor(identityOf(finding))...)
		}
	}
}

func (d draft) editsFor(finding identity) []verdict.Edit {
	var edits []verdict.Edit
	next := 1
	for _, each := range d.lines {
		if slices.Contains(each.by, finding) {
			if last := len(edits) - 1; last < 0 || edits[last].Line+edits[last].Replaced != next {
				edits = append(edits, verdict.Edit{File: d.path, Line: next})
			}
			last := &edits[len(edits)-1]
			last.Text, last.Replaced = last.Text+each.text+each.end, last.Replaced+min(each.was, 1)
		}
		next = max(next, each.was+1)
	}
	return edits
}
