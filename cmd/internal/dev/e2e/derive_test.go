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
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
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

// TestDerivedGrant runs a controller with the arguments of each of some pods, and with nothing but the roles that
// `needs -o rbac` makes of its source for that pod. It must be refused nothing, and use every verb that it was granted.
func TestDerivedGrant(t *testing.T) {
	rel, workloads := derivedWorkloads(t)
	binary := buildController(t)
	for _, workload := range workloads {
		pod := rel.Objects[workload.Document]
		t.Run(pod.Name(), func(t *testing.T) {
			var args []string
			for _, arg := range manifest.List(manifest.List(pod.Body, "spec", "containers")[0], "args") {
				args = append(args, fmt.Sprint(arg))
			}
			runWithExactGrant(t, workload, binary, args)
		})
	}
}

func runWithExactGrant(t *testing.T, workload inspect.Workload, binary string, args []string) {
	t.Helper()
	var roles strings.Builder
	must(t, describe.RBAC(&roles, []inspect.Workload{workload}))
	c := cluster.New(t, cluster.Options{Audit: true, NoControllers: true})
	must(t, c.Apply(t.Context(), "# The first line keeps this from being read as JSON."+controllerSetup+roles.String()))
	needs := workload.Needs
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
	must(t, startController(t, c, binary, args...).Await(t.Context(), "every granted request", func(ctx context.Context) error {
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
	process := startController(t, c, buildController(t))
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

func derivedWorkloads(t *testing.T) (release.Release, []inspect.Workload) {
	t.Helper()
	t.Setenv("SCOPECHECK_CACHE", t.TempDir())
	lib, err := library.Embedded()
	must(t, err)
	inputs, err := source.Load(t.Context(), []string{controllerFolder}, source.Options{Names: lib.Names()})
	must(t, err)
	derive.Attach(t.Context(), inputs)
	rel, err := facts.Prepared(t.Context(), inputs[0])
	must(t, err)
	workloads, err := inspect.Release{Release: rel, Engine: engine.New(lib)}.Workloads(t.Context())
	isPartial := func(workload inspect.Workload) bool { return len(workload.Needs) == 0 || len(workload.Unchecked) > 0 }
	if err != nil || len(workloads) != 3 || slices.ContainsFunc(workloads, isPartial) {
		t.Fatalf("want three workloads whose needs are all known, got %+v (error %v)", workloads, err)
	}
	return rel, workloads
}

func buildController(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "controller")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, controllerFolder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return binary
}

func startController(t *testing.T, c *cluster.Cluster, binary string, args ...string) *cluster.Process {
	t.Helper()
	kubeconfig, err := c.KubeconfigFor(t.Context(), programNamespace, programAccount)
	must(t, err)
	// With a streaming watch, an informer would list only where that fails.
	process, err := c.Run(binary, []string{"KUBECONFIG=" + kubeconfig, "POD_NAMESPACE=" + programNamespace, "KUBE_FEATURE_WatchListClient=false"}, args...)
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
