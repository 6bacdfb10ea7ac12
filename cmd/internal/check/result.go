package check

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

func newResult(input source.Input, rel release.Release, judged verdict.Verdict) result.Result {
	checked := result.Result{Path: input.Path, Verdict: judged, Unread: slices.Concat(rel.Unread, input.UnreadSources)}
	checked.Findings = nil
	for i, waiver := range checked.Waivers {
		checked.Waivers[i].At = rel.Locate(waiver.At)
	}
	for _, finding := range judged.Findings {
		add(&checked, input, rel, finding)
	}
	checked.Sort()
	return checked
}

// add gives a result a finding about a release of the input.
func add(r *result.Result, input source.Input, rel release.Release, finding verdict.Finding) {
	finding.Fingerprint = fingerprint(rel, finding)
	finding.At = rel.Locate(finding.At)
	finding.Related = slices.Clone(finding.Related)
	for i, place := range finding.Related {
		finding.Related[i] = rel.Locate(place)
	}
	if finding.Level == verdict.Invalid {
		r.Errors = append(r.Errors, release.Unread{File: cmp.Or(finding.At.File, input.Settings.Path), Cause: finding.Summary})
		return
	}
	r.Findings = append(r.Findings, finding)
}
