package describe

import (
	"fmt"
	"io"
	"strings"

	"scopecheck/cmd/internal/check/fix"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/report"
)

// Fixed says what was mended in an input, and what was not.
func Fixed(out io.Writer, path string, outcome fix.Outcome) {
	field := func(label, text string) {
		if text != "" {
			fmt.Fprintf(out, "  %-8s %s\n", label, report.Plain(text))
		}
	}
	heading := func(word string, finding verdict.Finding) {
		fmt.Fprintf(out, "%s %s  %s\n", word, report.Plain(finding.Rule), report.Plain(finding.Summary))
		field("when", finding.Reproduce)
	}
	for _, mended := range outcome.Mended {
		heading("MENDED", mended.Finding)
		field("caution", mended.Caution)
	}
	for _, left := range outcome.Unmended {
		heading("NOT MENDED", left.Finding)
		field("because", left.Reason)
		field("at", report.Position(left.At))
		field("fix", left.Fix)
		for line := range strings.Lines(left.Paste) {
			fmt.Fprintf(out, "    %s\n", report.Plain(strings.TrimSuffix(line, "\n")))
		}
	}
	fmt.Fprintf(out, "%s: %d mended, %s left\n", report.Plain(path), len(outcome.Mended), report.Count(len(outcome.Unmended), "failure"))
}
