package describe

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

// Installer prints the roles that can install a release, under a comment that says whether a namespace admin can.
func Installer(out io.Writer, installer inspect.Installer) error {
	var text strings.Builder
	namespace := report.Plain(installer.Namespace)
	refused := installer.BeyondAdmin
	if len(refused) == 0 {
		fmt.Fprintf(&text, "# An admin of the namespace %s can install this.\n", namespace)
	} else {
		fmt.Fprintf(&text, "# An admin of the namespace %s cannot install this. It also takes:\n", namespace)
	}
	for _, place := range slices.Sorted(maps.Keys(refused)) {
		fmt.Fprintf(&text, "#   %s\n", report.Plain(overview(place, refused[place])))
	}
	for _, place := range slices.Sorted(maps.Keys(installer.Rules)) {
		kind, metadata := "ClusterRole", ""
		if place != "" {
			kind, metadata = "Role", "  namespace: "+yamlScalar(place)+"\n"
		}
		fmt.Fprintf(&text, "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata:\n  name: installer\n%srules:\n", kind, metadata)
		for _, rule := range installer.Rules[place] {
			text.WriteString("  - " + strings.Join(ruleFields(rule), "\n    ") + "\n")
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// overview names what some rules are about, such as "cluster-wide: clusterroles, nodes".
func overview(namespace string, rules []inspect.Rule) string {
	const mostNames = 8
	var names []string
	for _, rule := range rules {
		names = slices.Concat(names, rule.Resources, rule.NonResourceURLs)
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(names) > mostNames {
		names = append(names[:mostNames], fmt.Sprintf("and %d more", len(names)-mostNames))
	}
	if namespace == "" {
		return "cluster-wide: " + strings.Join(names, ", ")
	}
	return "in namespace " + namespace + ": " + strings.Join(names, ", ")
}

func ruleFields(rule inspect.Rule) []string {
	var fields []string
	for _, field := range []struct {
		key   string
		items []string
	}{
		{"apiGroups", rule.APIGroups}, {"resources", rule.Resources}, {"resourceNames", rule.ResourceNames},
		{"nonResourceURLs", rule.NonResourceURLs}, {"verbs", rule.Verbs},
	} {
		var items []string
		for _, item := range field.items {
			items = append(items, yamlScalar(item))
		}
		if len(items) > 0 {
			fields = append(fields, field.key+": ["+strings.Join(items, ", ")+"]")
		}
	}
	return fields
}

var (
	plainScalar   = regexp.MustCompile(`^[a-z/][a-z0-9./-]*$`)
	reservedWords = strings.Fields("y n yes no on off true false null")
)

func yamlScalar(text string) string {
	if plainScalar.MatchString(text) && !slices.Contains(reservedWords, text) {
		return text
	}
	return strconv.QuoteToASCII(text)
}
