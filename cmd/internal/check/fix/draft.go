package fix

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"scopecheck/cmd/internal/safefs"
)

// drafts holds the edited files by their path. It is never changed in place.
type drafts map[string]draft

// draft is a file's lines. Edits replace and insert lines, and remove none.
type draft struct {
	path     string
	original []byte
	lines    []line
}

type line struct {
	// text is without its end, which is empty for a last line that has none.
	text, end string
	// was is its number in the original, from 1, or 0 for a new one.
	was int
	// by holds the findings that it was written for.
	by []identity
}

// edit replaces the line at an index, or inserts lines before it.
type edit struct {
	file     draft
	at       int
	lines    []string
	replaces bool
}

func (d draft) inserting(at int, lines ...string) edit { return edit{file: d, at: at, lines: lines} }

func (d draft) replacing(at int, text string) edit {
	return edit{file: d, at: at, lines: []string{text}, replaces: true}
}

// open gives a file as it stands. One that is packaged, fetched or behind a link may not be edited,
// nor one that is being edited under another path.
func (ds drafts) open(path string) (draft, bool) {
	if known, isEdited := ds[path]; isEdited {
		return known, true
	}
	for other := range ds {
		if realPath(other) == realPath(path) {
			return draft{}, false
		}
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || isFetched(path) {
		return draft{}, false
	}
	original, err := os.ReadFile(path)
	if err != nil || !utf8.Valid(original) {
		return draft{}, false
	}
	opened := draft{path: path, original: original}
	for whole := range strings.Lines(string(original)) {
		text := strings.TrimRight(whole, "\r\n")
		opened.lines = append(opened.lines, line{text: text, end: whole[len(text):], was: len(opened.lines) + 1})
	}
	return opened, len(opened.lines) > 0
}

func isFetched(path string) bool {
	cache, err := safefs.CacheFolder()
	return err == nil && strings.HasPrefix(realPath(path), realPath(cache)+string(os.PathSeparator))
}

func realPath(path string) string {
	if resolved, err := safefs.Real(path); err == nil {
		return resolved
	}
	return path
}

func (ds drafts) with(edits []edit, by identity) drafts {
	edited := drafts{}
	maps.Copy(edited, ds)
	// From the bottom up, so that no edit moves the lines of another.
	for _, each := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return b.at - a.at }) {
		file, isEdited := edited[each.file.path]
		if !isEdited {
			file = each.file
		}
		edited[file.path] = file.applying(each, by)
	}
	return edited
}

func (d draft) applying(change edit, by identity) draft {
	d.lines = slices.Clone(d.lines)
	if change.replaces {
		d.lines[change.at].text, d.lines[change.at].by = change.lines[0], append(slices.Clip(d.lines[change.at].by), by)
		return d
	}
	end := "\n"
	if bytes.Contains(d.original, []byte("\r\n")) {
		end = "\r\n"
	}
	if last := &d.lines[len(d.lines)-1]; change.at == len(d.lines) && last.end == "" {
		last.end, last.by = end, append(slices.Clip(last.by), by)
	}
	for i, text := range change.lines {
		d.lines = slices.Insert(d.lines, change.at+i, line{text: text, end: end, by: []identity{by}})
	}
	return d
}

func (d draft) text() []byte {
	var text []byte
	for _, each := range d.lines {
		text = append(text, each.text+each.end...)
	}
	return text
}

func (ds drafts) texts() map[string][]byte {
	texts := map[string][]byte{}
	for path, file := range ds {
		texts[path] = file.text()
	}
	return texts
}
