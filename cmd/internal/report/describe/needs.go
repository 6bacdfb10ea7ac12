// Package describe prints what the commands other than check have to say.
package describe

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

// Needs prints a table of workloads, their needs, where each comes from and what grants it.
func Needs(out io.Writer, workloads []inspect.Workload) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = report.Plain(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	row("WORKLOAD", "NEED", "ORIGIN", "GRANTED BY")
	for _, workload := range workloads {
		name := report.Label(workload.ID)
		for _, need := range workload.Needs {
			phrase := need.Phrase
			if need.Optional {
				phrase += " (optional)"
			}
			row(name, phrase, need.Origin, grantedBy(need.Answer))
		}
		for _, cause := range workload.Unchecked {
			row(name, "unknown", "-", "not checked: "+cause)
		}
		if len(workload.Needs) == 0 && workload.Known {
			row(name, "none", "-", "-")
		} else if !workload.Known && len(workload.Unchecked) == 0 {
			row(name, "unknown", "-", "not checked")
		}
	}
	return table.Flush()
}

func grantedBy(answer inspect.Answer) string {
	switch {
	case answer.Decision == inspect.Allowed:
		return labels(answer.Grants, func(grant inspect.Grant) string { return grant.Binding })
	case answer.Decision == inspect.Unknown:
		return "unknown: the input does not hold " + labels(answer.Unresolved, func(grant inspect.Grant) string { return grant.Role })
	case len(answer.Grants) > 0:
		return "missing: " + strings.Join(answer.DeniedVerbs, ", ")
	default:
		return "missing"
	}
}

func labels(grants []inspect.Grant, id func(inspect.Grant) string) string {
	var names []string
	for _, grant := range grants {
		names = append(names, report.Label(id(grant)))
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}
