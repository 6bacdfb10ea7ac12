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

// Patch gives the edits as `git apply` takes them in the working directory.
func (o Outcome) Patch() []byte {
	var patch []byte
	for _, path := range slices.Sorted(maps.Keys(o.drafts)) {
		_, hunks, _ := bytes.Cut(diff.Diff("a", o.drafts[path].original, "b", o.drafts[path].text()), []byte("+++ b\n"))
		patch = fmt.Appendf(patch, "--- %s\n+++ %s\n%s", patchName("a/", path), patchName("b/", path), hunks)
	}
	return patch
}

func patchName(side, path string) string {
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(realPath(here), realPath(path)); err == nil {
			path = relative
		}
	}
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
func (o Outcome) Write() error {
	modes := map[string]os.FileMode{}
	for path, file := range o.drafts {
		info, err := os.Lstat(path)
		if err != nil {
			return err
		}
		if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, file.original) {
			return fmt.Errorf("%s has changed since it was read, so nothing was written", path)
		}
		modes[path] = info.Mode().Perm()
	}
	for _, path := range slices.Sorted(maps.Keys(o.drafts)) {
		if err := safefs.WriteWhole(path, o.drafts[path].text(), modes[path]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// Attach gives each finding the edits that were made for it.
func (o Outcome) Attach(findings []verdict.Finding) {
	for i, finding := range findings {
		for _, path := range slices.Sorted(maps.Keys(o.drafts)) {
			findings[i].Edits = append(findings[i].Edits, o.drafts[path].editsFor(finding.Fingerprint)...)
		}
	}
}

func (d draft) editsFor(fingerprint string) []verdict.Edit {
	var edits []verdict.Edit
	next := 1
	for _, each := range d.lines {
		if each.by == fingerprint {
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
