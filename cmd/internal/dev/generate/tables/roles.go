package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

// rbacObject holds the fields of roles and of bindings.
type rbacObject struct {
	Metadata struct {
		Name, Namespace string
		Labels          map[string]string
	}
	Rules           []any
	AggregationRule struct{ ClusterRoleSelectors []any }
	RoleRef         struct{ Kind, Name string }
	Subjects        []subject
}

type subject struct{ Kind, Name, Namespace string }

func writeRoles(ctx context.Context, server *cluster.Cluster, header string) error {
	roles, rolesErr := listByID(ctx, server, "ClusterRole", "Role")
	bindings, bindingsErr := listByID(ctx, server, "ClusterRoleBinding", "RoleBinding")
	if err := errors.Join(rolesErr, bindingsErr); err != nil {
		return err
	}
	text := bytes.NewBufferString(header + `# METADATA
# description: The roles and bindings that an API server with default features creates by itself.
package lib.scopecheck.rbac.bootstrap
`)
	printRoles(text, roles)
	printBindings(text, bindings)
	return writeFile("policy/lib/scopecheck/rbac/bootstrap/bootstrap.rego", text)
}

func listByID(ctx context.Context, server *cluster.Cluster, kinds ...string) (map[string]rbacObject, error) {
	objects := map[string]rbacObject{}
	for _, kind := range kinds {
		var list struct{ Items []rbacObject }
		if err := server.Get(ctx, "/apis/rbac.authorization.k8s.io/v1/"+strings.ToLower(kind)+"s", &list); err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			objects[kind+"/"+item.Metadata.Namespace+"/"+item.Metadata.Name] = item
		}
	}
	return objects, nil
}

func printRoles(text *bytes.Buffer, roles map[string]rbacObject) {
	text.WriteString(`
# METADATA
# description: By id, each role's labels, selectors and own rules, as JSON. Text costs next to nothing to compile.
roles := {
`)
	for _, id := range slices.Sorted(maps.Keys(roles)) {
		role := roles[id]
		fmt.Fprintf(text, "\t%q: `%s`,\n", id, compact(map[string]any{
			"labels":    role.Metadata.Labels,
			"selectors": append([]any{}, role.AggregationRule.ClusterRoleSelectors...),
			"rules":     append([]any{}, role.Rules...),
		}))
	}
	text.WriteString("}\n")
}

func printBindings(text *bytes.Buffer, bindings map[string]rbacObject) {
	bySubject := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(bindings)) {
		binding := bindings[id]
		role := "ClusterRole//" + binding.RoleRef.Name
		if binding.RoleRef.Kind == "Role" {
			role = "Role/" + binding.Metadata.Namespace + "/" + binding.RoleRef.Name
		}
		for _, subject := range binding.Subjects {
			if key, ok := subject.key(); ok {
				bySubject[key] = append(bySubject[key], string(regoList([]string{id, role})))
			}
		}
	}
	text.WriteString(`
# METADATA
# description: By subject, pairs of a binding's id and its role's id. Subjects that reach no ServiceAccount are left out.
bindings := {
`)
	for _, key := range slices.Sorted(maps.Keys(bySubject)) {
		fmt.Fprintf(text, "\t%q: [%s],\n", key, strings.Join(bySubject[key], ", "))
	}
	text.WriteString("}\n")
}

// key spells a subject as a user or a group, and says whether it can reach a ServiceAccount.
func (s subject) key() (string, bool) {
	if s.Kind == "ServiceAccount" {
		return "User:system:serviceaccount:" + s.Namespace + ":" + s.Name, true
	}
	return s.Kind + ":" + s.Name, s.Name == "system:authenticated" || strings.HasPrefix(s.Name, "system:serviceaccount")
}
