package fix

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source/chart"
)

// gated gives some lines under each condition that may hold just where the finding does: none, one trigger, or all.
func (s scene) gated(wanted *grant, file, indent string, lines []string) [][]string {
	var conditions, all []string
	for _, each := range s.triggers {
		if own := s.conditionsFor(each, wanted, file); len(own) > 0 {
			conditions, all = append(conditions, own...), append(all, "("+own[0]+")")
		}
	}
	if len(all) > 1 {
		conditions = append(conditions, "and "+strings.Join(all, " "))
	}
	variants := spellings(lines)
	for _, condition := range conditions {
		variants = append(variants, spellings(slices.Concat([]string{indent + "{{- if " + condition + " }}"}, lines, []string{indent + "{{- end }}"}))...)
	}
	return variants
}

// conditionsFor gives the tests for a trigger, the more general first.
func (s scene) conditionsFor(each trigger, wanted *grant, file string) []string {
	reference, isReadable := s.reference(each.path, file)
	if !isReadable {
		return nil
	}
	switch value := each.value.(type) {
	case bool:
		if value {
			return []string{reference}
		}
		return []string{"not " + reference}
	case string:
		isFree := strings.Contains(value, search.ProbePrefix) || s.isEmptyByDefault(each.path) && slices.Contains(s.namespaces(), value)
		switch {
		case isFree:
			return []string{reference}
		case !plainValue.MatchString(value):
			return mentions(reference, value, wanted)
		case each.isElement:
			return []string{fmt.Sprintf("has %q %s", value, reference)}
		default:
			return []string{fmt.Sprintf("eq (toString %s) %q", reference, value)}
		}
	case map[string]any:
		return mentions(reference, fmt.Sprint(value), wanted)
	case int64, float64:
		if number, err := strconv.Atoi(fmt.Sprint(value)); err == nil {
			return []string{fmt.Sprintf("gt (int %s) %d", reference, number-1), fmt.Sprintf("eq (int %s) %d", reference, number)}
		}
	}
	return nil
}

// mentions tests a program's configuration, which a template cannot parse, for its words that name the resource.
func mentions(reference, configuration string, wanted *grant) []string {
	var conditions []string
	for _, word := range anyWord.FindAllString(configuration, -1) {
		condition := fmt.Sprintf("contains %q (toYaml %s)", word, reference)
		if wanted.isNamedIn(strings.ToLower(word)) && !slices.Contains(conditions, condition) {
			conditions = append(conditions, condition)
		}
	}
	return conditions[:min(len(conditions), mostMentions)]
}

func (g *grant) isNamedIn(word string) bool {
	return slices.ContainsFunc(g.Rules, func(rule policyRule) bool {
		return slices.ContainsFunc(rule.Resources, func(resource string) bool { return strings.Contains(word, strings.TrimSuffix(resource, "s")) })
	})
}

const mostMentions = 3

var (
	anyWord    = regexp.MustCompile(`\w+`)
	plainValue = regexp.MustCompile(`^[\w./:=,+-]{1,80}$`)
	fieldName  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	inSubchart = regexp.MustCompile(`(^|/)charts/[^/]+/`)
)

// reference writes how a file reads a value, in a way that bears an absent parent.
func (s scene) reference(path chart.Path, file string) (string, bool) {
	within, _ := filepath.Rel(s.input.Path, file)
	depth := len(inSubchart.FindAllString(strings.ReplaceAll(filepath.ToSlash(within), "/charts/", "//charts/"), -1))
	if path[0] == "global" {
		depth = 0
	}
	if depth >= len(path) || slices.ContainsFunc(path, func(name string) bool { return strings.ContainsAny(name, "\"\\{}\n") }) {
		return "", false
	}
	reference := ".Values"
	for i := depth; i < len(path); i++ {
		mayBeAbsent := i > depth && depth == 0 && manifest.Table(s.input.Chart.Helm().Values, path[:i]...) == nil
		switch {
		case !fieldName.MatchString(path[i]):
			reference = fmt.Sprintf("(get (%s | default dict) %q)", reference, path[i])
		case mayBeAbsent:
			reference = "(" + reference + ")." + path[i]
		default:
			reference += "." + path[i]
		}
	}
	return reference, true
}

func (s scene) isEmptyByDefault(path chart.Path) bool {
	value := path.In(s.input.Chart.Helm().Values)
	list, isList := value.([]any)
	return value == nil || value == "" || isList && len(list) == 0
}

func (s scene) namespaces() []string {
	var names []string
	for _, object := range s.Objects {
		names = append(names, object.Namespace(s.Namespace))
	}
	return names
}
