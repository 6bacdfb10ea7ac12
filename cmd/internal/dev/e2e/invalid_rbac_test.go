//go:build e2e

package e2e_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/verdict"
)

// TestInvalidRBACIsWhatTheServerRefuses offers seeded random objects, many of them broken, to both.
func TestInvalidRBACIsWhatTheServerRefuses(t *testing.T) {
	server := cluster.New(t, cluster.Options{NoControllers: true})
	spoil := spoiler{rand.New(rand.NewPCG(1, 1))}
	var objects []table
	for i := range 600 {
		objects = append(objects, spoil.object(i))
	}
	rel := releaseOf(t, embeddedEngine(t), objects)
	judged, err := rel.Engine.Evaluate(t.Context(), rel.Release, nil)
	must(t, err)
	failed := map[int]bool{}
	for _, finding := range judged.Findings {
		if finding.Rule == "invalid-rbac" && finding.Level == verdict.Failure {
			failed[*finding.At.Document] = true
		}
	}
	for i, object := range objects {
		err := server.Do(t.Context(), http.MethodPost, collectionOf(object)+"?dryRun=All", object, nil)
		refusal, refused := errors.AsType[*cluster.StatusError](err)
		if !refused {
			must(t, err)
		}
		if refused != failed[i] {
			t.Errorf("%v: the rule fails: %t; the server says: %v", object, failed[i], refusal)
		}
	}
	if len(failed) < len(objects)/5 || len(failed) > len(objects)*4/5 {
		t.Errorf("%d of %d objects are invalid, which tests one side only", len(failed), len(objects))
	}
}

type spoiler struct{ *rand.Rand }

// mostly gives the sound value, and now and then one of the odd ones.
func (s spoiler) mostly(sound any, odd ...any) any {
	if s.IntN(6) > 0 {
		return sound
	}
	return odd[s.IntN(len(odd))]
}

func (s spoiler) object(number int) table {
	kind := []string{"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "ServiceAccount"}[number%5]
	name := fmt.Sprintf("%s%d", s.mostly("name-", "Upper-", "a:b-", "a/b-", "a%-", "a_b-", "-"), number)
	object := table{"apiVersion": rbacGroup + "/v1", "kind": kind, "metadata": table{"name": name, "namespace": "default"}}
	switch kind {
	case "ServiceAccount":
		object["apiVersion"] = "v1"
	case "Role", "ClusterRole":
		object["rules"] = s.mostly([]any{s.mostly(s.rule(), nil, table{}, "pods")}, nil, []any{}, table{"verbs": []any{"get"}})
		if kind == "ClusterRole" {
			object["aggregationRule"] = s.mostly(nil, table{}, table{"clusterRoleSelectors": []any{}}, table{"clusterRoleSelectors": []any{table{}}})
		}
	default:
		object["roleRef"] = table{
			"apiGroup": s.mostly(rbacGroup, "", nil, "rbac", rbacGroup+"/v1"),
			"kind":     s.mostly("ClusterRole", "Role", "clusterrole", "", nil),
			"name":     s.mostly("view", "absent", "", nil, "a/b", ".."),
		}
		object["subjects"] = s.mostly([]any{s.subject()}, nil, []any{}, []any{nil}, s.subject())
	}
	return object
}

func (s spoiler) rule() table {
	list := func(item any) any { return s.mostly([]any{item}, nil, []any{}, []any{nil}, item, []any{7}) }
	rule := table{"verbs": list("get")}
	if s.IntN(4) == 0 {
		rule["nonResourceURLs"], rule["apiGroups"] = list("/metrics"), s.mostly(nil, []any{""}, []any{})
	} else {
		rule["apiGroups"], rule["resources"] = list(""), list("pods")
	}
	rule["resourceNames"] = s.mostly(nil, []any{"one"}, []any{nil}, []any{}, []any{7})
	return rule
}

func (s spoiler) subject() table {
	return table{
		"kind":      s.mostly("ServiceAccount", "User", "Group", "serviceaccount", ""),
		"apiGroup":  s.mostly(nil, "", rbacGroup, "v1"),
		"name":      s.mostly("app", "", nil, "*", "system:serviceaccount:a:b", "a.b"),
		"namespace": s.mostly("demo", "", nil, "*"),
	}
}
