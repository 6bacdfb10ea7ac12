//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
	"scopecheck/cmd/internal/source"
)

const (
	controllerFolder = "./testdata/controller"
	controllerSetup  = `
{apiVersion: v1, kind: Namespace, metadata: {name: demo}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: program, namespace: demo}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: prices, namespace: shop, labels: {copy: "true"}}}
`
)

// TestDerivedGrant runs a controller with nothing but the roles that `needs -o rbac` makes of its source.
// It must be refused nothing, and use every verb that it was granted.
func TestDerivedGrant(t *testing.T) {
	workloads := derivedWorkloads(t)
	var roles strings.Builder
	must(t, describe.RBAC(&roles, workloads))
	c := cluster.New(t, cluster.Options{Audit: true, NoControllers: true})
	must(t, c.Apply(t.Context(), "# The first line keeps this from being read as JSON."+controllerSetup+roles.String()))
	needs := workloads[0].Needs
	for i := range needs {
		// The controller works where the ConfigMap is.
		if needs[i].Permission.Namespace == "*" {
			needs[i].Permission.Namespace = "shop"
		}
	}
	awaitExactGrant(t, c, needs)

	granted := map[string]bool{}
	for _, need := range needs {
		for _, verb := range need.Permission.Verbs {
			granted[verb+" "+need.Permission.Resource] = true
		}
	}
	must(t, startController(t, c).Await(t.Context(), "every granted request", func(ctx context.Context) error {
		return compareWithAudit(ctx, c, granted)
	}))
	if refused, err := c.Refusals(programNamespace, programAccount); err != nil || len(refused) > 0 {
		t.Errorf("refused %+v (error %v)", refused, err)
	}
}

// TestRealRefusal reads the same refusal from the controller's log and from the audit log.
func TestRealRefusal(t *testing.T) {
	c := cluster.New(t, cluster.Options{Audit: true, NoControllers: true})
	must(t, c.Apply(t.Context(), "# No roles."+controllerSetup))
	process := startController(t, c)
	for _, log := range []string{"-", c.AuditLog()} {
		must(t, cluster.Eventually(t.Context(), "the refusal in "+log, func(context.Context) error {
			refusals, _, err := derive.Refusals(log, derive.Options{Stdin: strings.NewReader(process.Log())})
			if err == nil && (len(refusals) != 1 || refusals[0].Verb+" "+refusals[0].Resource+" "+refusals[0].Name != "get namespaces kube-system") {
				t.Errorf("%s: got %+v", log, refusals)
			}
			return err
		}))
	}
}

func derivedWorkloads(t *testing.T) []inspect.Workload {
	t.Helper()
	lib, err := library.Embedded()
	must(t, err)
	inputs, err := source.Load(t.Context(), []string{controllerFolder}, source.Options{Names: lib.Names()})
	must(t, err)
	derive.Attach(t.Context(), inputs)
	rel, err := facts.Prepared(t.Context(), inputs[0])
	must(t, err)
	workloads, err := inspect.Release{Release: rel, Engine: engine.New(lib)}.Workloads(t.Context())
	if err != nil || len(workloads) != 1 || len(workloads[0].Needs) == 0 || len(workloads[0].Unchecked) > 0 {
		t.Fatalf("want one workload whose needs are all known, got %+v (error %v)", workloads, err)
	}
	return workloads
}

func startController(t *testing.T, c *cluster.Cluster) *cluster.Process {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "controller")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, controllerFolder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	kubeconfig, err := c.KubeconfigFor(t.Context(), programNamespace, programAccount)
	must(t, err)
	// With a streaming watch, an informer would list only where that fails.
	process, err := c.Run(binary, []string{"KUBECONFIG=" + kubeconfig, "POD_NAMESPACE=" + programNamespace, "KUBE_FEATURE_WatchListClient=false"})
	must(t, err)
	return process
}

// compareWithAudit wants the audit log, as derive reads it, to show exactly the granted verbs and resources.
func compareWithAudit(ctx context.Context, c *cluster.Cluster, granted map[string]bool) error {
	found, err := derive.Read(ctx, []string{c.AuditLog()}, derive.Options{Account: programNamespace + "/" + programAccount})
	made := map[string]bool{}
	for _, request := range found.Requests {
		made[request.Verb+" "+request.Resource] = true
	}
	if err == nil && !maps.Equal(made, granted) {
		return fmt.Errorf("granted %q, but it made %q", slices.Sorted(maps.Keys(granted)), slices.Sorted(maps.Keys(made)))
	}
	return err
}
