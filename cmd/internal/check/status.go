package check

import (
	"slices"

	"scopecheck/cmd/internal/release"
	"scopecheck/cmd/internal/verdict"
)

// StatusBadInput is the exit status for bad usage, and for input that could not be read. It outranks the others.
const StatusBadInput = 3

// Strictness says what makes a run fail.
type Strictness struct {
	FailOnWarn, NoFail, AllowPartial bool
}

// Problems lists what gives a result the status StatusBadInput.
func (s Strictness) Problems(result Result) []release.Unread {
	isExcused := func(unread release.Unread) bool { return unread.Expected || s.AllowPartial }
	return slices.Concat(result.Errors, slices.DeleteFunc(slices.Clone(result.Unread), isExcused))
}

// Status is the exit status for some results.
func (s Strictness) Status(results []Result) int {
	has := func(level verdict.Level) bool {
		return slices.ContainsFunc(results, func(result Result) bool { return len(result.At(level)) > 0 })
	}
	switch {
	case slices.ContainsFunc(results, func(result Result) bool { return len(s.Problems(result)) > 0 }):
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
