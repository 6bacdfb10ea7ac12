//go:build e2e

package e2e_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/query/inspect"
)

var worldCount = flag.Int("worlds", 30, "how many random RBAC worlds to compare with the API server")

const questionsPerWorld = 250

// TestAuthorizerAgreesWithTheAPIServer compares the Rego authorizer with SubjectAccessReview.
func TestAuthorizerAgreesWithTheAPIServer(t *testing.T) {
	server := cluster.New(t, cluster.Options{})
	for _, namespace := range []string{"demo", "shop"} {
		must(t, server.Do(t.Context(), http.MethodPost, "/api/v1/namespaces", table{"metadata": table{"name": namespace}}, nil))
	}
	installChain(t, server)
	judge := embeddedEngine(t)
	decided := map[inspect.Decision]int{}
	for seed := range *worldCount {
		w := newWorld(uint64(seed))
		questions := make([]inspect.Question, questionsPerWorld)
		for i := range questions {
			questions[i] = w.question()
		}
		answers, err := releaseOf(t, judge, w.objects).Ask(t.Context(), questions...)
		if err != nil || len(answers) != len(questions) {
			t.Fatalf("world %d: %d answers to %d questions: %v", seed, len(answers), len(questions), err)
		}
		remove := installRBAC(t, server, w.objects)
		for i, question := range questions {
			allowed, absentRoles, err := review(t.Context(), server, question)
			must(t, err)
			decision := answers[i].Decision
			// Unknown is right only where the server, too, missed a role that might have allowed the request.
			want := map[bool]inspect.Decision{true: inspect.Unknown, false: inspect.Denied}[absentRoles]
			if allowed {
				want = inspect.Allowed
			}
			if decision != want {
				t.Errorf("world %d: %+v is %s, and should be %s", seed, question, decision, want)
			}
			decided[decision]++
		}
		if t.Failed() {
			text, _ := json.Marshal(w.objects)
			t.Fatalf("world %d: %s", seed, text)
		}
		remove()
	}
	t.Logf("%d questions: %v", *worldCount*questionsPerWorld, decided)
	if decided[inspect.Allowed] < decided[inspect.Denied]/10 || decided[inspect.Unknown] == 0 {
		t.Errorf("the questions are too one-sided to show much: %v", decided)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func embeddedEngine(t *testing.T) *engine.Engine {
	t.Helper()
	lib, err := library.Embedded()
	must(t, err)
	return engine.New(lib)
}

func releaseOf(t *testing.T, judge *engine.Engine, objects []table) inspect.Release {
	t.Helper()
	text, err := json.Marshal(objects)
	must(t, err)
	rel := inspect.Release{Engine: judge}
	rel.Objects, err = manifest.Parse(text, "world")
	must(t, err)
	return rel
}

// review asks as the API server would on a real request, which has no namespace for a cluster-scoped kind.
func review(ctx context.Context, server *cluster.Cluster, question inspect.Question) (allowed, absentRoles bool, err error) {
	account := strings.Split(question.Account, "/")
	spec := table{
		"user":   "system:serviceaccount:" + account[1] + ":" + account[2],
		"groups": []string{"system:serviceaccounts", "system:serviceaccounts:" + account[1], "system:authenticated"},
	}
	resource, subresource, _ := strings.Cut(question.Resource, "/")
	if kind, builtIn := kinds.ByResource(question.Group, resource); builtIn && !kind.Namespaced {
		question.Namespace = ""
	}
	if resource == "namespaces" && !slices.Contains([]string{"create", "deletecollection", "list", "watch"}, question.Verb) {
		question.Namespace = question.Name
	}
	if question.URL != "" {
		spec["nonResourceAttributes"] = table{"verb": question.Verb, "path": question.URL}
	} else {
		spec["resourceAttributes"] = table{
			"verb": question.Verb, "group": question.Group, "resource": resource, "subresource": subresource,
			"namespace": question.Namespace, "name": question.Name,
		}
	}
	var reply struct {
		Status struct {
			Allowed bool
			Reason  string
		}
	}
	err = server.Do(ctx, http.MethodPost, "/apis/authorization.k8s.io/v1/subjectaccessreviews", table{"spec": spec}, &reply)
	return reply.Status.Allowed, strings.Contains(reply.Status.Reason, "not found"), err
}

// collectionOf is the API path at which an object of a built-in kind is created.
func collectionOf(object table) string {
	version := manifest.Text(object, "apiVersion")
	kind, _ := kinds.ByKind(manifest.Object{Body: object}.Group(), manifest.Text(object, "kind"))
	path := "/apis/" + version
	if kind.Group == "" {
		path = "/api/" + version
	}
	if kind.Namespaced {
		path += "/namespaces/" + manifest.Text(object, "metadata", "namespace")
	}
	return path + "/" + kind.Resource
}

// installRBAC returns once the authorizer sees the objects. The function that it gives removes them.
func installRBAC(t *testing.T, server *cluster.Cluster, objects []table) (remove func()) {
	t.Helper()
	for _, object := range objects {
		must(t, server.Do(t.Context(), http.MethodPost, collectionOf(object), object, nil))
	}
	awaitAggregation(t, server)
	awaitAuthorizer(t, server)
	return func() {
		for _, object := range objects {
			must(t, server.Do(t.Context(), http.MethodDelete, collectionOf(object)+"/"+manifest.Text(object, "metadata", "name"), nil, nil))
		}
	}
}

const (
	clusterRoles = "/apis/rbac.authorization.k8s.io/v1/clusterroles"
	// chainLength exceeds that of any chain of aggregated roles in a world.
	chainLength = 10
)

func installChain(t *testing.T, server *cluster.Cluster) {
	t.Helper()
	for i := range chainLength + 1 {
		role := table{"metadata": table{"name": fmt.Sprint("chain-", i), "labels": table{"chain": fmt.Sprint(i)}}}
		if i > 0 {
			role["aggregationRule"] = table{"clusterRoleSelectors": []table{{"matchLabels": table{"chain": fmt.Sprint(i - 1)}}}}
		}
		must(t, server.Do(t.Context(), http.MethodPost, clusterRoles, role, nil))
	}
}

// awaitAggregation sends a new rule down the chain. The controller revisits every role at each step,
// so the others have settled when the rule arrives.
func awaitAggregation(t *testing.T, server *cluster.Cluster) {
	t.Helper()
	marker := "/" + rand.Text()
	rules := table{"rules": []table{{"nonResourceURLs": []string{marker}, "verbs": []string{"get"}}}}
	must(t, server.Do(t.Context(), http.MethodPatch, clusterRoles+"/chain-0", rules, nil))
	must(t, cluster.Eventually(t.Context(), "aggregation", func(ctx context.Context) error {
		var last json.RawMessage
		if err := server.Get(ctx, fmt.Sprint(clusterRoles, "/chain-", chainLength), &last); err != nil || strings.Contains(string(last), marker) {
			return err
		}
		return errors.New("the rule has not reached the end of the chain")
	}))
}

// awaitAuthorizer writes one more object of each RBAC kind. The authorizer learns of a kind's changes in order.
func awaitAuthorizer(t *testing.T, server *cluster.Cluster) {
	t.Helper()
	marker := strings.ToLower(rand.Text())
	for _, scope := range []string{"Cluster", ""} {
		name := strings.ToLower(scope) + marker
		metadata := table{"name": name, "namespace": "default"}
		pair := []table{
			{"kind": scope + "Role", "rules": []table{{"apiGroups": []string{""}, "resources": []string{name}, "verbs": []string{"get"}}}},
			{"kind": scope + "RoleBinding", "roleRef": table{"kind": scope + "Role", "name": name},
				"subjects": []table{{"kind": "ServiceAccount", "namespace": "default", "name": name}}},
		}
		for _, object := range pair {
			object["apiVersion"], object["metadata"] = rbacGroup+"/v1", metadata
			must(t, server.Do(t.Context(), http.MethodPost, collectionOf(object), object, nil))
		}
		question := inspect.Question{Account: "ServiceAccount/default/" + name, Verb: "get", Resource: name, Namespace: "default"}
		must(t, cluster.Eventually(t.Context(), "the authorizer", func(ctx context.Context) error {
			if allowed, _, err := review(ctx, server, question); err != nil || allowed {
				return err
			}
			return errors.New("it does not see the marker yet")
		}))
	}
}
