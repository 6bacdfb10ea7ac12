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
}

// Problems lists what gives a result the status StatusBadInput.
func (s Strictness) Problems(checked result.Result) []release.Unread {
	isExcused := func(unread release.Unread) bool { return unread.Expected || s.AllowPartial }
	return slices.Concat(checked.Errors, slices.DeleteFunc(slices.Clone(checked.Unread), isExcused))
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
