package report

import (
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
)

// total ends a report of several results, or of a platform, with their sum.
func (p *page) total(sum result.Result, run Run) {
	if len(run.Results) == 1 && len(sum.Shares)+len(run.PassedOver) == 0 {
		return
	}
	extent := " in " + counted(run.Results)
	if len(sum.Shares) > 0 {
		extent = "; checked " + sum.Shares.String()
	}
	if p.Len() > 0 {
		p.WriteString("\n")
	}
	fmt.Fprintf(p, "%s: %s%s\n", p.paint("1", "total"), tally(sum), extent)
	if len(run.Results) > 1 {
		p.remarks(beyondYourValues(sum), shareKnown(sum), unreached(run.Results))
	}
	p.remarks(run.PassedOver)
}

func unreached(results []result.Result) []string {
	partly := slices.DeleteFunc(slices.Clone(results), func(checked result.Result) bool {
		return checked.Search == nil || len(checked.Search.Unreached) == 0
	})
	if len(partly) == 0 {
		return nil
	}
	return []string{"in " + counted(partly) + ", the RBAC templates have lines that none of the values tried renders"}
}

// nextStep gives the one thing to do first, or "". What keeps the verdict from being whole comes before what it found.
func nextStep(sum result.Result, run Run) string {
	hasFault := func(rules ...string) bool {
		return slices.ContainsFunc(sum.At(verdict.Failure), func(finding verdict.Finding) bool {
			return slices.Contains(rules, finding.Rule) && hasPlace(finding.At)
		})
	}
	isCutShort := func(checked result.Result) bool { return checked.Search != nil && checked.Search.CutShort }
	switch {
	case len(run.Paths) == 0 || len(sum.Errors) > 0:
		return ""
	case slices.ContainsFunc(sum.Unread, func(part release.Unread) bool { return part.Wanted != nil }):
		return "to download what is missing, run scopecheck fetch " + quoted(run.Paths)
	case hasFault("missing-permission", "dangling-subject", "missing-service-account"):
		return "for a patch, run this command again with fix in place of check"
	case len(sum.At(verdict.Failure)) > 0:
		return "make the change under \"fix\"; for more on the first failure, run scopecheck explain " + sum.At(verdict.Failure)[0].Rule
	case slices.ContainsFunc(run.Results, isCutShort):
		return "to try the remaining values, raise --budget"
	case slices.ContainsFunc(sum.Covered(verdict.Unknown), func(workload verdict.Workload) bool { return workload.Bound }):
		return "some workloads have roles but unknown needs; to have them checked, list those in the annotation scopecheck/needs"
	default:
		return ""
	}
}

func quoted(words []string) string {
	safe := make([]string, len(words))
	for i, word := range words {
		safe[i] = chart.ShellWord(word)
	}
	return strings.Join(safe, " ")
}
