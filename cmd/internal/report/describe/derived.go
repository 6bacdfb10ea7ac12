package describe

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

// inertInQuotes keeps text from a log from becoming a template action once it is pasted into a chart.
var inertInQuotes = strings.NewReplacer("{{", `\x7b\x7b`)

// DerivedYAML prints needs as the annotation takes them, and as comments the calls that they leave out.
func DerivedYAML(out io.Writer, needs []need.Need, unresolved []evidence.Note) error {
	var text strings.Builder
	if len(needs) == 0 {
		text.WriteString("[]\n")
	}
	for _, one := range needs {
		text.WriteString("- {" + inertInQuotes.Replace(strings.Join(needFields(one), ", ")) + "}\n")
	}
	for _, note := range unresolved {
		text.WriteString("# unresolved: " + inertInQuotes.Replace(report.Plain(note.String())) + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// DerivedJSON prints needs as a JSON list, which the annotation takes too.
func DerivedJSON(out io.Writer, needs []need.Need) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(needs)
}

func needFields(one need.Need) []string {
	fields := ruleFields(inspect.Rule{
		APIGroups: one.APIGroups, Resources: one.Resources, ResourceNames: one.ResourceNames,
		NonResourceURLs: one.NonResourceURLs, Verbs: one.Verbs,
	})
	if one.AnyName {
		fields = append(fields, "anyName: true")
	}
	if one.Scope != need.OwnNamespace {
		fields = append(fields, "scope: "+string(one.Scope))
	}
	for _, namespace := range one.Namespaces {
		fields = append(fields, "namespaces: ["+yamlScalar(namespace)+"]")
	}
	if one.Optional {
		fields = append(fields, "optional: true")
	}
	return append(fields, "reason: "+strconv.QuoteToASCII(one.Reason))
}
