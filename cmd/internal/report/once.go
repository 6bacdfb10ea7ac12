package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// sumOf joins results into one that says each thing once, with the gravest findings first.
func sumOf(results []result.Result) result.Result {
	var sum result.Result
	for _, checked := range results {
		sum.Left, sum.Workloads = append(sum.Left, checked.Left...), append(sum.Workloads, checked.Workloads...)
		sum.Unread, sum.Errors = withNew(sum.Unread, checked.Unread), withNew(sum.Errors, checked.Errors)
		sum.Shares = sum.Shares.With(checked.Shares...)
	}
	sum.Findings = findingsOnce(results)
	slices.SortStableFunc(sum.Findings, func(a, b verdict.Finding) int { return a.Level.Rank() - b.Level.Rank() })
	return sum
}

func withNew(known, more []release.Unread) []release.Unread {
	for _, part := range more {
		if !slices.ContainsFunc(known, func(other release.Unread) bool { return other.File == part.File && other.Cause == part.Cause }) {
			known = append(known, part)
		}
	}
	return known
}

// findingsOnce lists a chart's fault under that chart alone, and there names the others that have it as a dependency.
func findingsOnce(results []result.Result) []verdict.Finding {
	type borrowed struct {
		verdict.Finding
		by string
	}
	var own []verdict.Finding
	var others []borrowed
	positions := map[string]int{}
	for _, checked := range results {
		for _, finding := range checked.Findings {
			if len(results) > 1 && checked.IsChart && !isBelow(finding.At.File, checked.Path) {
				others = append(others, borrowed{finding, checked.Path})
				continue
			}
			if checked.IsChart && finding.At.Line > 0 {
				positions[faultOf(finding)] = len(own)
			}
			own = append(own, finding)
		}
	}
	for _, other := range others {
		at, isListed := positions[faultOf(other.Finding)]
		switch {
		case !isListed:
			own = append(own, other.Noting("chart", other.by))
		case other.Reproduce == "":
			own[at] = own[at].Noting("also in", other.by)
		default:
			own[at] = own[at].Noting("also in", other.by+", with "+other.Reproduce)
		}
	}
	return own
}

// faultOf leaves out the names of objects, which differ in a chart and in one that depends on it.
func faultOf(finding verdict.Finding) string {
	fault := []any{finding.Rule, finding.Level, finding.Key, filepath.Clean(finding.At.File), finding.At.Line}
	for _, place := range finding.Related {
		fault = append(fault, filepath.Clean(place.File), place.Line)
	}
	for _, permission := range finding.Permissions() {
		fault = append(fault, permission.Verbs, permission.Resource, permission.NonResourceURL)
	}
	return fmt.Sprintln(fault...)
}

func isBelow(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
