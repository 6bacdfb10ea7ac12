//go:build e2e

package e2e_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/query/inspect"
)

// TestAuthorizerAgreesOnRealRequests covers what an access review takes as given: the name and
// namespace that the API server derives from a request's path.
func TestAuthorizerAgreesOnRealRequests(t *testing.T) {
	server := cluster.New(t, cluster.Options{})
	must(t, server.Do(t.Context(), http.MethodPost, "/api/v1/namespaces", table{"metadata": table{"name": "demo"}}, nil))
	installChain(t, server)
	judge := embeddedEngine(t)
	const selected = "?fieldSelector=metadata.name%3D"
	requests := map[string]inspect.Question{
		"POST /api/v1/namespaces/demo/configmaps":                       {Verb: "create", Resource: "configmaps"},
		"GET /api/v1/namespaces/demo/configmaps":                        {Verb: "list", Resource: "configmaps"},
		"GET /api/v1/namespaces/demo/configmaps" + selected + "demo":    {Verb: "list", Resource: "configmaps", Name: "demo"},
		"GET /api/v1/namespaces/demo/configmaps/demo":                   {Verb: "get", Resource: "configmaps", Name: "demo"},
		"DELETE /api/v1/namespaces/demo/configmaps" + selected + "demo": {Verb: "deletecollection", Resource: "configmaps"},
		"POST /api/v1/namespaces/demo/serviceaccounts/demo/token":       {Verb: "create", Resource: "serviceaccounts/token", Name: "demo"},
		"GET /api/v1/nodes":                          {Verb: "list", Resource: "nodes"},
		"GET /api/v1/nodes/demo":                     {Verb: "get", Resource: "nodes", Name: "demo"},
		"GET /api/v1/namespaces/demo":                {Verb: "get", Resource: "namespaces", Name: "demo"},
		"PATCH /api/v1/namespaces/demo":              {Verb: "patch", Resource: "namespaces", Name: "demo"},
		"GET /api/v1/namespaces/demo/status":         {Verb: "get", Resource: "namespaces/status", Name: "demo"},
		"GET /api/v1/namespaces/default":             {Verb: "get", Resource: "namespaces", Name: "default"},
		"GET /api/v1/namespaces" + selected + "demo": {Verb: "list", Resource: "namespaces", Name: "demo"},
		"POST /api/v1/namespaces":                    {Verb: "create", Resource: "namespaces"},
		"GET /healthz/ping":                          {Verb: "get", URL: "/healthz/ping"},
	}
	for i, names := range [][]string{nil, {"demo"}, {""}, {"*"}} {
		for _, binding := range []string{"RoleBinding", "ClusterRoleBinding"} {
			account := strings.ToLower(fmt.Sprint(binding, i))
			metadata := table{"name": account, "namespace": "demo"}
			objects := []table{
				{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata},
				{"apiVersion": rbacGroup + "/v1", "kind": "ClusterRole", "metadata": metadata, "rules": []table{
					{"apiGroups": []string{""}, "resources": []string{"*"}, "verbs": []string{"*"}, "resourceNames": names},
					{"nonResourceURLs": []string{"/healthz/*"}, "verbs": []string{"get"}},
				}},
				{"apiVersion": rbacGroup + "/v1", "kind": binding, "metadata": metadata, "roleRef": table{"kind": "ClusterRole", "name": account},
					"subjects": []table{{"kind": "ServiceAccount", "name": account, "namespace": "demo"}}},
			}
			installRBAC(t, server, objects)
			token, err := server.TokenFor(t.Context(), "demo", account)
			must(t, err)
			for request, question := range requests {
				question.Account, question.Namespace = "ServiceAccount/demo/"+account, "demo"
				answers, err := releaseOf(t, judge, objects).Ask(t.Context(), question)
				must(t, err)
				if allowed := isAuthorized(t, server, token, request); allowed != (answers[0].Decision == inspect.Allowed) {
					t.Errorf("%s through a %s with the names %q: the server allows it: %t, but it is %s", request, binding, names, allowed, answers[0].Decision)
				}
			}
		}
	}
}

// isAuthorized sends a request whose body is empty, so that it mostly fails, but only after authorization.
func isAuthorized(t *testing.T, server *cluster.Cluster, token, request string) bool {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	err := server.DoAs(t.Context(), token, method, path, table{}, nil)
	if refusal, ok := errors.AsType[*cluster.StatusError](err); ok && refusal.Code != http.StatusUnauthorized {
		return refusal.Code != http.StatusForbidden
	}
	must(t, err)
	return true
}
