package check

import (
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// StatusBadInput is the exit status for bad usage, and for input that could not be read. It outranks the others.
const StatusBadInput = 3

// Strictness says what makes a run fail.
type Strictness struct {
	FailOnWarn, NoFail, AllowPartial bool
	// Strict makes a problem of whatever was not checked, but for the unread input that AllowPartial excuses.
	Strict bool
}

// Problems lists what gives a result the status StatusBadInput.
func (s Strictness) Problems(checked result.Result) []release.Unread {
	isExcused := func(unread release.Unread) bool { return unread.Expected && !s.Strict || s.AllowPartial }
	problems := slices.Concat(checked.Errors, slices.DeleteFunc(slices.Clone(checked.Unread), isExcused))
	if s.Strict {
		for _, cause := range unchecked(checked) {
			problems = append(problems, release.Unread{File: checked.Path, Cause: "--strict: " + cause})
		}
	}
	return problems
}

// unchecked says what was read but not checked. A workload that no binding reaches presumably asks for nothing.
func unchecked(checked result.Result) []string {
	var causes []string
	for _, finding := range checked.At(verdict.Skipped) {
		causes = append(causes, finding.Summary)
	}
	for _, workload := range checked.Workloads {
		if workload.Bound && workload.Needs != verdict.Known {
			causes = append(causes, workload.ID+" is granted permissions, and not all of its needs are known")
		}
	}
	if search := checked.Search; search != nil && (search.CutShort || search.Stopped) {
		causes = append(causes, search.Sentences()[0])
	}
	return causes
}

// Status is the exit status for some results.
func (s Strictness) Status(results []result.Result) int {
	has := func(level verdict.Level) bool {
		return slices.ContainsFunc(results, func(checked result.Result) bool { return len(checked.At(level)) > 0 })
	}
	switch {
	case slices.ContainsFunc(results, func(checked result.Result) bool { return len(s.Problems(checked)) > 0 }):
		return StatusBadInput
	case s.NoFail:
		return 0
	case s.FailOnWarn && has(verdict.Failure):
		return 2
	case has(verdict.Failure), s.FailOnWarn && has(verdict.Warning):
		return 1
	default:
		return 0
	}
}
