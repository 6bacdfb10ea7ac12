package report

import (
	"fmt"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

// total ends the report of a platform with the sum of all results, and the share of its releases that was checked.
func (p *page) total(results []result.Result) {
	var (
		shares             release.Shares
		failures, warnings int
	)
	for _, checked := range results {
		shares = shares.With(checked.Shares...)
		failures, warnings = failures+len(checked.At(verdict.Failure)), warnings+len(checked.At(verdict.Warning))
	}
	if len(shares) > 0 {
		fmt.Fprintf(p, "\n%s: %s, %s; checked %s\n", p.paint("1", "total"), Count(failures, "failure"), Count(warnings, "warning"), shares)
	}
}
