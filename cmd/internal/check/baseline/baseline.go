// Package baseline accepts the findings of an earlier report, so that only new ones count.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// metadataKey holds the level of an accepted finding, so that a report made with a baseline can be the next one.
const metadataKey = "baseline"

// Baseline is a report in the JSON format. The zero value accepts nothing.
type Baseline []checked

type checked struct {
	Filename   *string `json:"filename"`
	Failures   []entry `json:"failures"`
	Warnings   []entry `json:"warnings"`
	Exceptions []entry `json:"exceptions"`
}

type entry struct {
	Metadata known `json:"metadata"`
}

// Load reads a baseline, or gives none for "".
func Load(file string) (Baseline, error) {
	if file == "" {
		return nil, nil
	}
	text, err := document.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var loaded Baseline
	if text, err = document.Normalize(text); err == nil {
		err = json.Unmarshal(text, &loaded)
	}
	if err == nil && slices.ContainsFunc(loaded, func(r checked) bool { return r.Filename == nil }) {
		err = errors.New("an entry has no filename")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: not a report of scopecheck check -o json: %w", file, err)
	}
	return loaded, nil
}

// Apply turns the findings that the baseline holds into exceptions. One that has grown stays, and says how.
// Where the results are of all that the user named, and that is one input, it may have moved.
func (b Baseline) Apply(results []result.Result, areAll bool) {
	// The clusters of one platform share a path, and so their entries.
	unspent := map[string][]known{}
	for _, report := range b {
		input := clean(*report.Filename)
		if areAll && len(b) == 1 && len(results) == 1 {
			input = clean(results[0].Path)
		}
		unspent[input] = append(unspent[input], report.findings()...)
	}
	// A finding may have moved between a folder's result and that of a part of it.
	for _, related := range []func(a, b string) bool{isSame, isNested} {
		for _, input := range slices.Sorted(maps.Keys(unspent)) {
			for i := range results {
				if related(input, clean(results[i].Path)) {
					unspent[input] = excuse(&results[i], unspent[input])
				}
			}
		}
	}
	for i := range results {
		input := clean(results[i].Path)
		unspent[input] = explainGrowth(&results[i], unspent[input])
		results[i].Sort()
	}
	for i := range results {
		if input := clean(results[i].Path); len(unspent[input]) > 0 {
			results[i].Remarks = append(results[i].Remarks, fmt.Sprintf("no longer found: %d of the baseline's findings", len(unspent[input])))
			delete(unspent, input)
		}
	}
}

// excuse spends each entry on one finding that it covers, and gives the rest.
func excuse(checked *result.Result, entries []known) []known {
	for i, finding := range checked.Findings {
		index := slices.IndexFunc(entries, func(old known) bool { return old.covers(finding) })
		if index < 0 {
			continue
		}
		if rest, isWhole := spendOnParts(slices.Concat(entries[:index], entries[index+1:]), entries[index], finding); isWhole {
			entries, checked.Findings[i] = rest, excepted(finding)
		}
	}
	return entries
}

// spendOnParts requires each object of a merged finding to be known, in its entry or in one of its own.
// A part that takes other settings need not be, while it is the same fault seen again.
func spendOnParts(entries []known, head known, finding verdict.Finding) (rest []known, isWhole bool) {
	listed := slices.Clone(head.Merged)
	for _, part := range finding.Parts {
		isPart := func(old known) bool { return old.Fingerprint == part.Fingerprint }
		held := head.requests()
		if index := slices.IndexFunc(listed, isPart); index >= 0 {
			held, listed = append(held, listed[index].requests()...), slices.Delete(listed, index, index+1)
		} else if index := slices.IndexFunc(entries, isPart); index >= 0 {
			held, entries = append(held, entries[index].requests()...), slices.Delete(entries, index, index+1)
		} else if part.Reproduce == finding.Reproduce {
			return nil, false
		}
		if part.Level == verdict.Failure && asksBeyond(part, held) {
			return nil, false
		}
	}
	return entries, true
}

// explainGrowth spends entries on the findings that have outgrown them, and gives the rest.
func explainGrowth(checked *result.Result, entries []known) []known {
	for i, finding := range checked.Findings {
		if index := slices.IndexFunc(entries, func(old known) bool { return old.identifies(finding) }); index >= 0 {
			note := verdict.Note{Label: "new", Text: "the baseline holds it, but " + cmp.Or(entries[index].growth(finding), "not for all that it now stands for")}
			checked.Findings[i].Notes = append(slices.Clip(finding.Notes), note)
			entries = slices.Delete(entries, index, index+1)
		}
	}
	return entries
}

func clean(name string) string { return path.Clean(filepath.ToSlash(name)) }

func isSame(a, b string) bool { return a == b }

func isNested(a, b string) bool {
	return a != b && (a == "." || b == "." || strings.HasPrefix(a, b+"/") || strings.HasPrefix(b, a+"/"))
}

func (r checked) findings() []known {
	var all []known
	add := func(entries []entry, level verdict.Level) {
		for _, one := range entries {
			if one.Metadata.Level = cmp.Or(level, one.Metadata.Level); one.Metadata.Level != "" {
				all = append(all, one.Metadata)
			}
		}
	}
	add(r.Failures, verdict.Failure)
	add(r.Warnings, verdict.Warning)
	add(r.Exceptions, "")
	return all
}

func excepted(finding verdict.Finding) verdict.Finding {
	extra := map[string]any{metadataKey: finding.Level}
	maps.Copy(extra, finding.Extra)
	finding.Level, finding.Extra = verdict.Exception, extra
	finding.Notes = append(slices.Clip(finding.Notes), verdict.Note{Label: "known", Text: "it is in the baseline"})
	return finding
}
