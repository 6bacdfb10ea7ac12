package check

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source"
)

// newResult takes the identified findings of a release, and those that the search found under further settings.
func newResult(input source.Input, rel release.Release, judged verdict.Verdict, further ...search.Found) result.Result {
	if input.Derive != nil {
		// A search prepares copies, so the release does not say yet which programs were found.
		input.Derive(&rel)
	}
	checked := result.Result{Path: input.Path, Verdict: judged, Unread: slices.Concat(rel.Unread, input.UnreadSources), Remarks: slices.Clone(rel.Remarks)}
	checked.Findings = nil
	for i, waiver := range checked.Waivers {
		checked.Waivers[i].At = rel.Locate(waiver.At)
	}
	var findings []verdict.Finding
	for _, finding := range judged.Findings {
		findings = append(findings, located(rel, finding))
	}
	take(&checked, input, append(findings, eachLocated(further)...))
	return checked
}

func eachLocated(found []search.Found) []verdict.Finding {
	findings := make([]verdict.Finding, len(found))
	for i, one := range found {
		findings[i] = located(one.Release, one.Finding)
	}
	return findings
}

func located(rel release.Release, finding verdict.Finding) verdict.Finding {
	finding.At = rel.Locate(finding.At)
	finding.Related = slices.Clone(finding.Related)
	for i, place := range finding.Related {
		finding.Related[i] = rel.Locate(place)
	}
	return finding
}

// take gives a result some located findings, one for each cause.
func take(checked *result.Result, input source.Input, findings []verdict.Finding) {
	for _, finding := range merged(findings) {
		switch finding.Level {
		case verdict.Invalid:
			checked.Errors = append(checked.Errors, release.Unread{File: cmp.Or(finding.At.File, input.Settings.Path), Cause: finding.Summary})
		case verdict.Left:
			checked.Left = append(checked.Left, finding)
		default:
			checked.Findings = append(checked.Findings, finding)
		}
	}
	checked.Sort()
}

// add gives a result a finding of the driver's own, which concerns no release.
func add(checked *result.Result, input source.Input, finding verdict.Finding) {
	findings := []verdict.Finding{finding}
	identify(release.Release{}, findings)
	take(checked, input, findings)
}
