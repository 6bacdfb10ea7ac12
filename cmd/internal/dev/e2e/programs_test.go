//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/source"
)

// The account that a catalogued program runs as.
const (
	programNamespace = "demo"
	programAccount   = "program"
)

// programTrial is a catalogued program, run for real with exactly the grant that its entry asks for.
type programTrial struct {
	name string
	// manifests hold one workload, from which the catalogue derives the grant.
	manifests string
	// setup holds what the cluster needs first, such as namespaces other than demo.
	setup string
	// start runs the program as the account, configured as the manifests say.
	start func(t *testing.T, c *cluster.Cluster) *cluster.Process
}

// run passes once the program has made every required request, and has been refused none.
func (trial programTrial) run(t *testing.T) {
	t.Helper()
	needs := cataloguedNeeds(t, trial.manifests)
	c := cluster.New(t, cluster.Options{Audit: true, NoControllers: true})
	if err := c.Apply(t.Context(), trial.setup+"\n---\n"+exactGrant(t, needs)); err != nil {
		t.Fatal(err)
	}
	awaitExactGrant(t, c, needs)

	err := trial.start(t, c).Await(t.Context(), "every required request", func(context.Context) error {
		made, err := c.Requests(programNamespace, programAccount)
		if err != nil || slices.ContainsFunc(made, func(request cluster.Request) bool { return !request.Allowed }) {
			return err
		}
		return unusedNeed(needs, made)
	})
	if err != nil {
		t.Error(err)
	}
	refused, err := c.Refusals(programNamespace, programAccount)
	if err != nil || len(refused) > 0 {
		t.Errorf("refused %+v (error %v)", refused, err)
	}
}

func programKubeconfig(t *testing.T, c *cluster.Cluster) string {
	t.Helper()
	kubeconfig, err := c.KubeconfigFor(t.Context(), programNamespace, programAccount)
	must(t, err)
	return kubeconfig
}

func startProgram(t *testing.T, c *cluster.Cluster, program string, env []string, args ...string) *cluster.Process {
	t.Helper()
	process, err := c.Run(program, append(env,
		// Inside a pod, the program might prefer that pod's cluster.
		"KUBERNETES_SERVICE_HOST=",
		// An informer lists only where the server cannot stream the first state through the watch.
		"KUBE_FEATURE_WatchListClient=false",
	), args...)
	must(t, err)
	return process
}

func cataloguedNeeds(t *testing.T, manifests string) []inspect.Need {
	t.Helper()
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	options := source.Options{Stdin: strings.NewReader(manifests)}
	options.Target.Namespace = programNamespace
	inputs, err := source.Load(t.Context(), []string{"-"}, options)
	if err != nil {
		t.Fatal(err)
	}
	rel, err := facts.Prepared(t.Context(), inputs[0])
	if err != nil {
		t.Fatal(err)
	}
	workloads, err := inspect.Release{Release: rel, Engine: engine.New(lib)}.Workloads(t.Context())
	if err != nil || len(workloads) != 1 || len(workloads[0].Needs) == 0 || len(workloads[0].Unchecked) > 0 {
		t.Fatalf("want one workload whose needs are all known, got %+v (error %v)", workloads, err)
	}
	return workloads[0].Needs
}

// exactGrant gives the account with its namespace, and a role and binding for each need.
func exactGrant(t *testing.T, needs []inspect.Need) string {
	t.Helper()
	type object = map[string]any
	const version = "rbac.authorization.k8s.io/v1"
	items := []object{
		{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": programNamespace}},
		{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": object{"name": programAccount, "namespace": programNamespace}},
	}
	for i, need := range needs {
		metadata, kind := object{"name": fmt.Sprint("need-", i)}, "ClusterRole"
		if need.Permission.Namespace != "" {
			metadata["namespace"], kind = need.Permission.Namespace, "Role"
		}
		items = append(items,
			object{"apiVersion": version, "kind": kind, "metadata": metadata, "rules": []object{leastRule(need.Permission)}},
			object{
				"apiVersion": version, "kind": kind + "Binding", "metadata": metadata,
				"roleRef":  object{"apiGroup": "rbac.authorization.k8s.io", "kind": kind, "name": metadata["name"]},
				"subjects": []object{{"kind": "ServiceAccount", "name": programAccount, "namespace": programNamespace}},
			})
	}
	text, err := json.Marshal(object{"apiVersion": "v1", "kind": "List", "items": items})
	if err != nil {
		t.Fatal(err)
	}
	return "# As a comment comes first, this is read as YAML.\n" + string(text)
}

func leastRule(p verdict.Permission) map[string]any {
	if p.NonResourceURL != "" {
		return map[string]any{"verbs": p.Verbs, "nonResourceURLs": []string{p.NonResourceURL}}
	}
	rule := map[string]any{"verbs": p.Verbs, "apiGroups": []string{*p.APIGroup}, "resources": []string{p.Resource}}
	if p.Name != "" {
		rule["resourceNames"] = []string{p.Name}
	}
	return rule
}

// awaitExactGrant waits for the authorizer's cache, which lags behind the stored bindings.
func awaitExactGrant(t *testing.T, c *cluster.Cluster, needs []inspect.Need) {
	t.Helper()
	for _, need := range needs {
		p := need.Permission
		spec := map[string]any{"user": "system:serviceaccount:" + programNamespace + ":" + programAccount}
		if p.NonResourceURL != "" {
			spec["nonResourceAttributes"] = map[string]string{"verb": p.Verbs[0], "path": p.NonResourceURL}
		} else {
			resource, subresource, _ := strings.Cut(p.Resource, "/")
			spec["resourceAttributes"] = map[string]string{
				"verb": p.Verbs[0], "group": *p.APIGroup, "resource": resource, "subresource": subresource, "namespace": p.Namespace, "name": p.Name,
			}
		}
		err := cluster.Eventually(t.Context(), need.Phrase, func(ctx context.Context) error {
			var review struct{ Status struct{ Allowed bool } }
			err := c.Do(ctx, "POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", map[string]any{"spec": spec}, &review)
			if err == nil && !review.Status.Allowed {
				return fmt.Errorf("the account may not %s", need.Phrase)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// unusedNeed names a required verb that the program has not used, since a need that is not real is a false failure.
func unusedNeed(needs []inspect.Need, made []cluster.Request) error {
	for _, need := range needs {
		for _, verb := range need.Permission.Verbs {
			used := slices.ContainsFunc(made, func(request cluster.Request) bool {
				return request.Verb == verb && isRequestFor(need.Permission, request)
			})
			if !used && !need.Optional {
				return fmt.Errorf("it needs to %s, but has made no %s request", need.Phrase, verb)
			}
		}
	}
	return nil
}

func isRequestFor(p verdict.Permission, request cluster.Request) bool {
	if p.NonResourceURL != "" {
		return request.URI == p.NonResourceURL
	}
	resource := strings.TrimSuffix(request.Resource+"/"+request.Subresource, "/")
	// One object lies in some namespace, but a list that is needed cluster-wide must be made so.
	isAnywhere := p.Namespace == "" && request.Name != ""
	return request.APIGroup == *p.APIGroup && resource == p.Resource && (isAnywhere || request.Namespace == p.Namespace)
}
