package report

import (
	"fmt"

	"github.com/open-policy-agent/conftest/output"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// shareKnown says how many workloads had known needs.
func shareKnown(checked result.Result) []string {
	if len(checked.Workloads) == 0 {
		return nil
	}
	line := fmt.Sprintf("permissions fully checked for %d of %s", len(checked.Covered(verdict.Known)), Count(len(checked.Workloads), "workload"))
	if partly := len(checked.Covered(verdict.PartlyKnown)); partly > 0 {
		line += fmt.Sprintf(", and partly for %d", partly)
	}
	return []string{line}
}

// notKnown names the others.
func notKnown(checked result.Result) []string {
	var lines []string
	for _, workload := range checked.Covered(verdict.PartlyKnown) {
		lines = append(lines, fmt.Sprintf("needs partly known: %s (%s)", Label(workload.ID), FirstOf(workload.Unknown, "; ")))
	}
	for _, workload := range checked.Covered(verdict.Unknown) {
		lines = append(lines, "needs unknown, so not checked: "+Label(workload.ID))
	}
	return lines
}

// uncovered gives the same as conftest's skipped results.
func uncovered(checked result.Result) []output.Result {
	var skipped []output.Result
	add := func(rule string, workload verdict.Workload, message string) {
		skipped = append(skipped, output.Result{
			Message:  Label(workload.ID) + ": " + message,
			Metadata: map[string]any{"rule": rule, "object": workload.ID, "bound": workload.Bound},
		})
	}
	for _, workload := range checked.Covered(verdict.PartlyKnown) {
		add("partial-needs", workload, "its needs are only partly known: "+FirstOf(workload.Unknown, "; "))
	}
	for _, workload := range checked.Covered(verdict.Unknown) {
		add("unknown-needs", workload, "its needs are unknown, so its permissions were not checked")
	}
	return skipped
}
