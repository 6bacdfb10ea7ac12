package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// summaries gives each result that has something to tell its own lines, and all the other charts one.
func (p *page) summaries(results []result.Result, verbose bool) {
	clean := slices.DeleteFunc(slices.Clone(results), func(checked result.Result) bool { return !isClean(checked) })
	folds := len(clean) > 1 && !verbose
	for _, checked := range results {
		if !folds || !isClean(checked) {
			p.summary(checked)
		}
	}
	if folds {
		names := make([]string, len(clean))
		for i, checked := range clean {
			names[i] = nameOf(checked)
		}
		fmt.Fprintf(p, "%s: %s; --verbose shows each\n", p.paint("1", "no finding in "+counted(clean)), FirstOf(names, ", "))
	}
}

// isClean reports whether the total says all that the result's own summary would.
func isClean(checked result.Result) bool {
	wasStopped := checked.Search != nil && (checked.Search.CutShort || checked.Search.Stopped)
	return checked.IsChart && len(checked.Rules) > 0 && len(checked.Findings)+gaps(checked)+len(checked.Remarks) == 0 && !wasStopped
}

// gaps counts the parts of an input that were not read.
func gaps(checked result.Result) int {
	return len(checked.Errors) + len(slices.DeleteFunc(slices.Clone(checked.Unread), func(part release.Unread) bool { return part.HidesNothing }))
}

func (p *page) summary(checked result.Result) {
	if len(checked.Rules) == 0 && len(checked.Findings) == 0 {
		fmt.Fprintf(p, "%s: not checked\n", p.paint("1", nameOf(checked)))
		return
	}
	fmt.Fprintf(p, "%s: %s; %s passed\n", p.paint("1", nameOf(checked)), tally(checked), Count(checked.Successes(), cmp.Or(checked.Noun, "rule")))
	p.remarks(beyondYourValues(checked), shareKnown(checked), notKnown(checked), checked.Remarks)
	if checked.Search != nil {
		p.remarks(checked.Search.Sentences())
	}
}

func (p *page) remarks(lists ...[]string) {
	for _, remark := range slices.Concat(lists...) {
		fmt.Fprintf(p, "  %s\n", Plain(remark))
	}
}

func nameOf(checked result.Result) string {
	if checked.Path == "-" {
		return "standard input"
	}
	return cmp.Or(Plain(checked.Path), "the input")
}

func tally(checked result.Result) string {
	counts := []string{Count(len(checked.At(verdict.Failure)), "failure"), Count(len(checked.At(verdict.Warning)), "warning")}
	if waived := len(checked.At(verdict.Exception)); waived > 0 {
		counts = append(counts, Count(waived, "exception"))
	}
	if skipped := len(checked.At(verdict.Skipped)) + gaps(checked); skipped > 0 {
		counts = append(counts, fmt.Sprintf("%d not checked", skipped))
	}
	return strings.Join(counts, ", ")
}

// counted gives the number of results with a noun that fits them all.
func counted(results []result.Result) string {
	if slices.ContainsFunc(results, func(checked result.Result) bool { return !checked.IsChart }) {
		return Count(len(results), "input")
	}
	return Count(len(results), "chart")
}

// beyondYourValues tells someone who only installs a chart which findings concern them.
func beyondYourValues(checked result.Result) []string {
	var lines []string
	faults := slices.Concat(checked.At(verdict.Failure), checked.At(verdict.Warning))
	given := slices.DeleteFunc(slices.Clone(faults), func(finding verdict.Finding) bool { return finding.Reproduce != "" })
	if others := len(faults) - len(given); others > 0 {
		lines = append(lines, fmt.Sprintf("%d with your values, %d only with the values under \"when\"; --matrix none checks only yours", len(given), others))
	}
	if len(checked.Left) > 0 {
		lines = append(lines, fmt.Sprintf("nothing to fix: in %s a value, like rbac.create=false, leaves RBAC to the chart's user; --verbose says which", Count(len(checked.Left), "case")))
	}
	return lines
}

// FirstOf joins the first few of some texts, and counts the rest.
func FirstOf(texts []string, separator string) string {
	const mostListed = 3
	if len(texts) <= mostListed {
		return strings.Join(texts, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(texts[:mostListed], separator), separator, len(texts)-mostListed)
}
