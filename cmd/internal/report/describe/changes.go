package describe

import (
	"cmp"
	"fmt"
	"io"

	"scopecheck/cmd/internal/query/compare"
	"scopecheck/cmd/internal/report"
)

const noChanges = "No workload gains or loses a permission."

// Changes prints what each workload gains and loses, as text.
func Changes(out io.Writer, changes []compare.Change) {
	if len(changes) == 0 {
		fmt.Fprintln(out, noChanges)
	}
	for _, change := range changes {
		fmt.Fprintln(out, report.Plain(heading(change)))
		for _, row := range rows(change) {
			Field(out, row[0], row[1])
		}
	}
}

// ChangesInMarkdown prints the same as a table, for a pull request.
func ChangesInMarkdown(out io.Writer, changes []compare.Change) {
	if len(changes) == 0 {
		fmt.Fprintln(out, noChanges)
		return
	}
	fmt.Fprintln(out, "| Workload | Change | Permission |\n| --- | --- | --- |")
	for _, change := range changes {
		listed := rows(change)
		if len(listed) == 0 {
			listed = [][2]string{{"none", ""}}
		}
		for _, row := range listed {
			fmt.Fprintf(out, "| %s | %s | %s |\n", markdownText(heading(change)), row[0], markdownText(row[1]))
		}
	}
}

func heading(change compare.Change) string {
	name := report.Label(cmp.Or(change.New, change.Old))
	if len(change.Unread) > 0 {
		name = "not compared"
	}
	if change.Place != "" {
		name = change.Place + ": " + name
	}
	switch {
	case len(change.Unread) > 0:
		return name
	case change.Old == "":
		return name + " (added)"
	case change.New == "":
		return name + " (removed)"
	case change.Old != change.New:
		return name + " (was " + report.Label(change.Old) + ")"
	default:
		return name
	}
}

func rows(change compare.Change) [][2]string {
	var listed [][2]string
	for _, kind := range compare.Kinds {
		for _, phrase := range change.Of(kind) {
			listed = append(listed, [2]string{kind, phrase})
		}
	}
	return listed
}

func markdownText(text string) string { return withEntities(text, "&#%d;") }
