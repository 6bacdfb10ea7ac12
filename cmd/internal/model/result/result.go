// Package result holds the outcome of a check, ready to print.
package result

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
)

// Result is the outcome for one input. The places of its findings are files and lines.
type Result struct {
	Path    string
	IsChart bool
	verdict.Verdict
	// Left holds what a setting leaves to the user, which is counted and not listed.
	Left []verdict.Finding
	// Unread lists the parts of the input that were left out.
	Unread []release.Unread
	// Errors lists what no flag excuses: input that could not be read at all, or that is invalid.
	Errors []release.Unread
	// Noun is what Rules lists, where that is not rules.
	Noun string
	// Remarks are further sentences for the summary.
	Remarks []string
	// Shares says how many of a platform's declarations were read whole.
	Shares release.Shares
	// Search says how far the search of a chart's values got, if there was one.
	Search *Search
}

// Failed is the result for an input that could not be checked at all.
func Failed(path string, err error) Result {
	return Result{Path: path, Errors: release.UnreadFrom(path, err)}
}

// Sort puts the findings in the order of the report.
func (r *Result) Sort() {
	slices.SortStableFunc(r.Findings, func(a, b verdict.Finding) int {
		return cmp.Or(
			a.Level.Rank()-b.Level.Rank(),
			cmp.Compare(a.Object, b.Object), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
		)
	})
}

// ListLeft turns what is left to the user into exceptions.
func (r *Result) ListLeft() {
	for _, finding := range r.Left {
		finding.Level = verdict.Exception
		r.Findings = append(r.Findings, finding)
	}
	r.Left = nil
	r.Sort()
}

// At gives the findings of a level.
func (r Result) At(level verdict.Level) []verdict.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(finding verdict.Finding) bool { return finding.Level != level })
}

// Successes counts the rules that ran and found nothing.
func (r Result) Successes() int {
	return len(slices.DeleteFunc(slices.Clone(r.Rules), r.Found))
}

// Found says whether a rule found anything.
func (r Result) Found(rule string) bool {
	return slices.ContainsFunc(r.Findings, func(finding verdict.Finding) bool { return finding.Rule == rule })
}

// Covered gives the workloads whose needs are known to a degree, in order of id.
func (r Result) Covered(degree verdict.Coverage) []verdict.Workload {
	workloads := slices.DeleteFunc(slices.Clone(r.Workloads), func(workload verdict.Workload) bool { return workload.Needs != degree })
	slices.SortFunc(workloads, func(a, b verdict.Workload) int { return cmp.Compare(a.ID, b.ID) })
	return workloads
}
