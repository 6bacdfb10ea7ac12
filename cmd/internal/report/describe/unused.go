package describe

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

// Unused prints a table of the grants that no need uses, and then the accounts that it cannot judge.
func Unused(out io.Writer, path string, accounts []inspect.Surplus) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var rows, unjudged []string
	for _, account := range accounts {
		name := report.Plain(strings.TrimPrefix(account.Account, "ServiceAccount/"))
		for _, grant := range account.Grants {
			cells := []string{grant.Phrase + grant.Remark, report.Label(grant.Role), cmp.Or(report.Position(grant.At), "-")}
			rows = append(rows, name+"\t"+report.Plain(cells[0])+"\t"+report.Plain(cells[1])+"\t"+report.Plain(cells[2]))
		}
		if account.Idle {
			unjudged = append(unjudged, fmt.Sprintf("not judged: %s, since nothing in the input runs as it", name))
		}
		for _, workload := range account.Unknown {
			unjudged = append(unjudged, fmt.Sprintf("not judged: %s, since the needs of %s are not fully known", name, report.Plain(report.Label(workload))))
		}
		for _, role := range account.Foreign {
			unjudged = append(unjudged, fmt.Sprintf("not judged: what %s has by %s, which the input does not hold", name, report.Plain(report.Label(role))))
		}
	}
	if len(rows) > 0 {
		fmt.Fprintln(table, "ACCOUNT\tUNUSED GRANT\tROLE\tAT\n"+strings.Join(rows, "\n"))
	}
	for _, line := range unjudged {
		fmt.Fprintln(table, line)
	}
	fmt.Fprintf(table, "%s: %s with these values; other values may need more\n", report.Plain(path), report.Count(len(rows), "unused grant"))
	return table.Flush()
}
