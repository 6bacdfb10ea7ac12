package check

import (
	"fmt"
	"sync"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// matchedEntries holds the entries of the settings' needs that picked a workload, in any render of any input of a run.
type matchedEntries struct{ keys sync.Map }

type entryKey struct{ file, picks string }

func (m *matchedEntries) note(input source.Input, judged verdict.Verdict) {
	for _, entry := range judged.NeedsEntries {
		if entry.Matched {
			m.keys.Store(entryKey{input.Settings.Path, entry.Picks}, true)
		}
	}
}

// warnOfOthers warns once of each entry that picked nothing. An input that could not be checked may hold its workload.
func (m *matchedEntries) warnOfOthers(inputs []source.Input, results []result.Result) {
	incomplete := map[string]bool{}
	for i, checked := range results {
		if len(checked.Errors)+len(checked.Unread) > 0 && len(checked.Rules) == 0 {
			incomplete[inputs[i].Settings.Path] = true
		}
	}
	for i, input := range inputs {
		for _, entry := range results[i].NeedsEntries {
			if _, settled := m.keys.LoadOrStore(entryKey{input.Settings.Path, entry.Picks}, true); !settled && !incomplete[input.Settings.Path] {
				add(&results[i], input, unusedEntry(entry, input))
			}
		}
	}
}

func unusedEntry(entry verdict.NeedsEntry, input source.Input) verdict.Finding {
	finding := verdict.Finding{
		Rule: "unused-needs", Level: verdict.Warning, Object: "Settings//" + input.Settings.Path, Key: entry.Picks,
		Summary: fmt.Sprintf("entry %d of the settings' needs, for %s, matches no workload", entry.Index+1, entry.Picks),
		Fix:     "correct what it picks, or remove it: its needs are checked nowhere",
		At:      verdict.Place{File: input.Settings.Path, Line: input.Settings.LineOf("needs", entry.Index)},
	}
	finding.Message = finding.Summary + ". Fix: " + finding.Fix
	return finding
}
