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

// RBAC prints the least roles and bindings that meet the needs of some workloads, ready to apply.
func RBAC(out io.Writer, workloads []inspect.Workload) error {
	var text strings.Builder
	for _, grant := range inspect.LeastGrants(workloads) {
		for _, id := range grant.Incomplete {
			fmt.Fprintf(&text, "# Not all that %s needs is known.\n", report.Plain(report.Label(id)))
		}
		if len(grant.Unplaced) > 0 {
			where := "in its own namespace only"
			if grant.Range[0] == "" {
				where = "cluster-wide, since it watches the whole cluster"
			} else if len(grant.Range) > 1 {
				where = "in its own namespace and in those that it watches"
			}
			fmt.Fprintf(&text, "# Where %s uses %s is known only at run time. That is granted %s.\n",
				report.Plain(grant.Namespace+"/"+grant.Account), report.Plain(strings.Join(grant.Unplaced, ", ")), where)
		}
		for _, place := range slices.Sorted(maps.Keys(grant.Rules)) {
			writeRoleAndBinding(&text, grant, place)
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func writeRoleAndBinding(text *strings.Builder, grant inspect.LeastGrant, place string) {
	const head = "---\napiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata:\n  name: %s\n%s"
	// No other account has this name, and no role of the release is likely to.
	name := yamlScalar("needs:" + grant.Namespace + ":" + grant.Account)
	kind, namespace := "ClusterRole", ""
	if place != "" {
		kind, namespace = "Role", "  namespace: "+yamlScalar(place)+"\n"
	}
	fmt.Fprintf(text, head+"rules:\n", kind, name, namespace)
	for _, rule := range grant.Rules[place] {
		text.WriteString("  - " + strings.Join(ruleFields(rule), "\n    ") + "\n")
	}
	fmt.Fprintf(text, head, kind+"Binding", name, namespace)
	fmt.Fprintf(text, "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}\n", kind, name)
	fmt.Fprintf(text, "subjects:\n  - {kind: ServiceAccount, name: %s, namespace: %s}\n", yamlScalar(grant.Account), yamlScalar(grant.Namespace))
}
