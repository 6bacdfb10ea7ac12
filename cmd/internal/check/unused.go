package check

import (
	"fmt"
	"slices"
	"sync"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// usage holds the waivers and the entries of the settings' needs that matched, in any render of any input of a run.
type usage struct{ keys sync.Map }

// usageKey is a waiver's id or what an entry picks, within one file of settings.
type usageKey struct{ settings, name string }

func (u *usage) note(input source.Input, judged verdict.Verdict) {
	for _, entry := range judged.NeedsEntries {
		if entry.Matched {
			u.keys.Store(usageKey{input.Settings.Path, entry.Picks}, true)
		}
	}
	for _, finding := range judged.Findings {
		for _, id := range finding.Waivers {
			u.keys.Store(usageKey{input.Settings.Path, id}, true)
		}
	}
}

// warnOfUnused warns once of each waiver and entry that matched nothing, provided that the run could have used it.
func (u *usage) warnOfUnused(inputs []source.Input, results []result.Result) {
	unsure := map[string]bool{}
	for i, input := range inputs {
		if input.SharesSettings || !sawAll(input, results[i]) {
			unsure[input.Settings.Path] = true
		}
	}
	for i, input := range inputs {
		isUnused := func(name string) bool {
			_, isSettled := u.keys.LoadOrStore(usageKey{input.Settings.Path, name}, true)
			return !isSettled
		}
		for _, entry := range results[i].NeedsEntries {
			if !unsure[input.Settings.Path] && isUnused(entry.Picks) {
				add(&results[i], input, unusedEntry(entry, input))
			}
		}
		for _, waiver := range results[i].Waivers {
			isAnnotation := waiver.Holder != ""
			if (!unsure[input.Settings.Path] || isAnnotation && sawAll(input, results[i])) && isUnused(waiver.ID) {
				add(&results[i], input, unusedWaiver(waiver, input))
			}
		}
	}
}

// sawAll reports whether no object, and no setting of a chart, was kept from the check.
func sawAll(input source.Input, checked result.Result) bool {
	isMissing := func(part release.Unread) bool { return !part.Expected || part.Wanted != nil }
	switch search := checked.Search; {
	case len(checked.Errors) > 0 || slices.ContainsFunc(checked.Unread, isMissing):
		return false
	case input.Chart == nil || input.Chart.IsLibrary():
		return true
	default:
		return search != nil && !search.CutShort && !input.HasFlagValues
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

func unusedWaiver(waiver verdict.Waiver, input source.Input) verdict.Finding {
	finding := verdict.Finding{
		Rule: "unused-waiver", Level: verdict.Warning, Object: waiver.Holder, Key: waiver.ID, At: waiver.At,
		Summary: fmt.Sprintf("%s, for %s, matches no finding", waiver.ID, waiver.Rule),
		Fix:     "remove it, or correct its object or permission",
	}
	if waiver.Holder == "" {
		finding.Object = "Settings//" + input.Settings.Path
		finding.At = verdict.Place{File: input.Settings.Path, Line: input.Settings.LineOf("waivers", waiver.Index)}
	}
	finding.Message = finding.Summary + ". Fix: " + finding.Fix
	return finding
}
