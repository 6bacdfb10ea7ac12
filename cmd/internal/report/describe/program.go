package describe

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/table"
)

// Program names what an entry of the catalogue is about.
type Program struct {
	Name string
	// Source is the address of its repository, if that is known.
	Source string
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// DerivedProgram prints a program's needs as an entry of the catalogue, each under its condition.
func DerivedProgram(out io.Writer, program Program, derived table.Table) error {
	var body strings.Builder
	fmt.Fprintf(&body, "program := {\n\t\"name\": %s,\n\t\"images\": [%[1]s],\n\t\"source\": %s,\n", literal(program.Name), literal(program.Source))
	unresolved, cases := slices.Clone(derived.Calls), []table.Case{}
	for _, one := range derived.Cases {
		unresolved = append(unresolved, one.Calls...)
		if one.Rows = slices.DeleteFunc(slices.Clone(one.Rows), isRepetition); len(one.Rows) > 0 {
			cases = append(cases, one)
		}
	}
	if len(unresolved) > 0 {
		body.WriteString("\t\"complete\": false,\n")
	}
	body.WriteString("}\n")
	if len(cases) == 0 {
		body.WriteString("\nneeds contains {\"watch\": []}\n")
	}
	var conditions []string
	for _, one := range cases {
		body.WriteString("\nneeds contains row if {\n" + guardOf(one, derived.Tests, &conditions) + "\tsome row in [\n")
		for _, row := range one.Rows {
			body.WriteString("\t\t{" + strings.Join(rowFields(row, one.Doubt), ", ") + "},\n")
		}
		body.WriteString("\t]\n}\n")
	}
	body.WriteString(strings.Join(conditions, ""))
	for _, call := range unresolved {
		fmt.Fprintf(&body, "\n# unresolved: %s", strings.Trim(literal(call), `"`))
	}
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(program.Name), "_"), "_")
	if name == "" || name[0] <= '9' {
		name = "program_" + name
	}
	imports := ""
	if strings.Contains(body.String(), "told.") {
		imports = "import data.lib.scopecheck.told\n\n"
	}
	_, err := fmt.Fprintf(out, "package lib.scopecheck.programs.%s\n\n%s%s\n", name, imports, strings.TrimSuffix(body.String(), "\n"))
	return err
}

// isRepetition reports whether a row only repeats another for more namespaces, which the catalogue cannot say.
func isRepetition(row table.Row) bool { return row.Role == evidence.Widening }

// literal spells a value in Rego.
func literal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSpace(text.String()), `","`, `", "`)
}

// guardOf gives the lines that a case's rows depend on. Several ways become a rule of their own.
func guardOf(one table.Case, tests []table.Test, rules *[]string) string {
	bodies := make([]string, len(one.Ways))
	for i, way := range one.Ways {
		for _, number := range way {
			if number < 0 {
				bodies[i] += "\t" + expression(tests[-number-1], false) + "\n"
			} else {
				bodies[i] += "\t" + expression(tests[number-1], true) + "\n"
			}
		}
	}
	if len(bodies) == 1 {
		return bodies[0]
	}
	name, rule := fmt.Sprintf("_condition_%d", len(*rules)+1), ""
	for _, body := range bodies {
		rule += fmt.Sprintf("\n%s if {\n%s}\n", name, body)
	}
	*rules = append(*rules, rule)
	return "\t" + name + "\n"
}

// valuesOf gives expressions for a source's last value, and for all its items.
func valuesOf(source table.Source) (value, items string) {
	switch key := source.Keys[0]; {
	case source.File != "":
		path := literal(source.File)
		if strings.ContainsAny(source.File[:1], "-$") {
			path = fmt.Sprintf(`told.value(%s, "")`, literal(strings.Fields(source.File)))
		}
		at := fmt.Sprintf("told.at(told.config(%s), %s, ", path, literal(strings.Split(key, ".")))
		return `sprintf("%v", [` + at + `"")])`, "array.flatten([" + at + "[])])"
	case key == condition.Words || key == condition.Arguments:
		return `concat(" ", told.words)`, "told.words"
	case key == condition.Namespace:
		return "told.namespace", "[told.namespace]"
	default:
		return fmt.Sprintf(`told.value(%s, "")`, literal(source.Keys)), fmt.Sprintf("told.values(%s, [])", literal(source.Keys))
	}
}

func expression(test table.Test, holds bool) string {
	value, items := valuesOf(test.Source)
	keys, text := literal(test.Keys), literal(test.Text)
	either := func(yes, no string) string { return map[bool]string{true: yes, false: no}[holds] }
	isOn := test.Check == condition.IsOn
	switch isSwitch := isOn || test.Check == condition.IsOff; {
	case isSwitch && test.File != "":
		return value + either(" == ", " != ") + literal(fmt.Sprint(isOn))
	case isSwitch:
		if holds = holds == isOn; test.Keys[0] == condition.Gates {
			return fmt.Sprintf(`%stold.gate(["--feature-gates"], %s, %t)`, either("", "not "), text, !isOn)
		}
		return fmt.Sprintf("%stold.on(%s, %t)", either("", "not "), keys, !isOn)
	case test.Check == condition.IsSet && test.File == "":
		return either("", "not ") + "told.has(" + keys + ")"
	}
	switch test.Check {
	case condition.Equals:
		return value + either(" == ", " != ") + text
	case condition.Lists:
		return either("", "not ") + text + " in " + items
	case condition.Exceeds:
		return "count(" + items + ")" + either(" > ", " <= ") + test.Text
	case condition.Contains:
		return fmt.Sprintf("%scontains(%s, %s)", either("", "not "), value, text)
	case condition.StartsWith:
		return fmt.Sprintf("%sstartswith(%s, %s)", either("", "not "), value, text)
	case condition.IsZero:
		return fmt.Sprintf("%sregex.match(`^0+[a-z]*$`, %s)", either("", "not "), value)
	default:
		return value + either(` != ""`, ` == ""`)
	}
}

func rowFields(row table.Row, doubt string) []string {
	spelling := evidence.Target{Group: row.Group, Resource: row.Resource}.Spelling()
	fields := []string{`"verbs": ` + literal(row.Verbs), `"on": ` + literal([]string{spelling})}
	if row.URL != "" {
		fields = []string{`"urls": ` + literal([]string{row.URL})}
	}
	unknown := strings.NewReplacer(literal(table.Unknown), "told.unknown")
	if row.Name != "" {
		fields = append(fields, `"name": `+unknown.Replace(literal(row.Name)))
	}
	switch {
	case row.Told != nil:
		_, items := valuesOf(*row.Told)
		fields = append(fields, `"in": `+items)
	case row.In == "":
		fields = append(fields, `"in": []`)
	case row.In != table.Own:
		fields = append(fields, `"in": [`+unknown.Replace(literal(row.In))+"]")
	}
	if row.Role == evidence.Granted {
		fields = append(fields, `"instead": {"verbs": ["escalate"], "on": ["roles.rbac.authorization.k8s.io"], "in": [told.unknown]}`)
	}
	if row.Optional || doubt != "" {
		fields = append(fields, `"optional": true`)
	}
	return append(fields, `"why": `+literal("its source asks for it, at "+row.Reason))
}
