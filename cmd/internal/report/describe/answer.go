package describe

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

var words = map[inspect.Decision]string{inspect.Allowed: "yes", inspect.Denied: "no", inspect.Unknown: "unknown"}

// Answer prints yes, no or unknown on a line of its own, and then the grounds.
func Answer(out io.Writer, rel inspect.Release, account string, answer inspect.Answer) {
	fmt.Fprintln(out, words[answer.Decision])
	Field(out, "request", report.Label(account)+": "+answer.Phrase)
	Grounds(out, rel, answer)
}

// Grounds prints the bindings, roles and rules that decide a request.
func Grounds(out io.Writer, rel inspect.Release, answer inspect.Answer) {
	for _, grant := range answer.Grants {
		role := report.Label(grant.Role)
		if grant.Source != grant.Role {
			role += ", which aggregates " + report.Label(grant.Source)
		}
		Field(out, "binding", report.Label(grant.Binding))
		Field(out, "role", role)
		Field(out, "rule", flow(grant.Rule))
		Field(out, "at", report.Position(rel.Locate(grant.At)))
	}
	for _, grant := range answer.Unresolved {
		Field(out, "binding", report.Label(grant.Binding))
		Field(out, "role", report.Label(grant.Role)+", which is neither in the input nor built in")
	}
	if answer.Nearest != nil {
		Field(out, "has", answer.Nearest.Text)
		Field(out, "at", report.Position(rel.Locate(answer.Nearest.At)))
		Field(out, "fix", answer.Fix)
	}
}

// Field prints a labelled line, unless its text is empty.
func Field(out io.Writer, label, text string) {
	if text != "" {
		fmt.Fprintf(out, "  %-8s %s\n", label, report.Plain(text))
	}
}

func flow(rule map[string][]string) string {
	var fields []string
	for _, key := range slices.Sorted(maps.Keys(rule)) {
		fields = append(fields, key+": "+strings.ReplaceAll(fmt.Sprintf("%q", rule[key]), `" "`, `", "`))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
