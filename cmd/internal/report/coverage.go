package report

import (
	"fmt"
	"strings"

	"github.com/open-policy-agent/conftest/output"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// coverage says how many workloads had known needs, and names the others.
func coverage(checked result.Result) []string {
	if len(checked.Workloads) == 0 {
		return nil
	}
	partly := checked.Covered(verdict.PartlyKnown)
	lines := []string{fmt.Sprintf("needs known for %d of %s", len(checked.Covered(verdict.Known)), Count(len(checked.Workloads), "workload"))}
	if len(partly) > 0 {
		lines[0] += fmt.Sprintf(", and partly for %d", len(partly))
	}
	for _, workload := range partly {
		lines = append(lines, fmt.Sprintf("needs partly known: %s (%s)", Label(workload.ID), unknownParts(workload)))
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
		add("partial-needs", workload, "its needs are only partly known: "+unknownParts(workload))
	}
	for _, workload := range checked.Covered(verdict.Unknown) {
		add("unknown-needs", workload, "its needs are unknown, so its permissions were not checked")
	}
	return skipped
}

func unknownParts(workload verdict.Workload) string {
	const mostListed = 3
	parts := strings.Join(workload.Unknown[:min(len(workload.Unknown), mostListed)], "; ")
	if more := len(workload.Unknown) - mostListed; more > 0 {
		parts += fmt.Sprintf("; and %d more", more)
	}
	return parts
}
