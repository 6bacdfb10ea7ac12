//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/shell/requests"
)

// How long a command waits where it should succeed, and where it should be refused until it gives up.
const (
	longPatience  = "120s"
	shortPatience = "5s"
)

// commandTrial is a script whose derived needs are put to a real API server.
type commandTrial struct {
	script string
	needs  func(namespace string) []requests.Need
	// setup holds objects, and before a script for the administrator. In all, $NS is the trial's namespace.
	setup, before, chart string
	// idle is a required permission that the command only uses when the cluster is in another state.
	idle string
	// endsWith is the error of a command that gets past authorization, and then finds no kubelet.
	endsWith string
}

// permission is one verb of a need.
type permission struct {
	requests.Need

	verb string
}

func (p permission) String() string {
	return p.verb + " " + strings.Join(slices.Concat(p.Resources, p.NonResourceURLs), ",")
}

func permissionsOf(needs []requests.Need) []permission {
	var all []permission
	for _, found := range needs {
		for _, verb := range found.Verbs {
			all = append(all, permission{found, verb})
		}
	}
	return all
}

type commandTrials struct {
	cluster *cluster.Cluster
	env     []string
	count   atomic.Int32
}

func newTrials(t *testing.T, c *cluster.Cluster) *commandTrials {
	t.Helper()
	path := os.Getenv("PATH")
	for _, name := range []string{"kubectl", "helm"} {
		tool, err := cluster.Tool(name)
		if err != nil {
			t.Fatal(err)
		}
		path = filepath.Dir(tool) + string(os.PathListSeparator) + path
	}
	return &commandTrials{cluster: c, env: []string{"PATH=" + path, "HOME=" + t.TempDir()}}
}

// prove runs a script with all that is derived, with the required part alone, and without each required permission.
func (c *commandTrials) prove(t *testing.T, trial commandTrial) {
	t.Helper()
	t.Run(trial.script, func(t *testing.T) {
		t.Parallel()
		required, hasOptional := map[string]bool{}, false
		for _, p := range permissionsOf(trial.needs("any")) {
			if hasOptional = hasOptional || p.Optional; !p.Optional && p.String() != trial.idle {
				required[p.String()] = true
			}
		}
		if output, err := c.attempt(t, trial, longPatience, func(permission) bool { return true }); err != nil || strings.Contains(output, "forbidden") {
			t.Errorf("refused with the derived grant: %v: %s", err, output)
		}
		if hasOptional {
			if output, err := c.attempt(t, trial, longPatience, func(p permission) bool { return !p.Optional }); err != nil {
				t.Errorf("fails without its optional needs: %s", output)
			}
		}
		for _, withheld := range slices.Sorted(maps.Keys(required)) {
			if output, err := c.attempt(t, trial, shortPatience, func(p permission) bool { return p.String() != withheld }); err == nil {
				t.Errorf("succeeds without %s: %s", withheld, output)
			}
		}
	})
}

// attempt runs the script in a new namespace, as an account with the derived permissions that pass the filter.
func (c *commandTrials) attempt(t *testing.T, trial commandTrial, patience string, keep func(permission) bool) (string, error) {
	t.Helper()
	ctx, namespace := t.Context(), fmt.Sprintf("trial-%d", c.count.Add(1))
	granted := slices.DeleteFunc(permissionsOf(trial.needs(namespace)), func(p permission) bool { return !keep(p) })
	objects := trialAccount(namespace, granted) + "---\n" + strings.ReplaceAll(trial.setup, "$NS", namespace)
	if _, err := c.cluster.Kubectl(ctx, objects, "create", "--namespace", namespace, "--validate=false", "--filename=-"); err != nil {
		t.Fatal(err)
	}
	run := func(text, kubeconfig string) (string, error) {
		shell := exec.CommandContext(ctx, "sh", "-ec", text)
		shell.Env = append(slices.Clone(c.env), "KUBECONFIG="+kubeconfig, "NS="+namespace, "PATIENCE="+patience, "CHART="+trial.chart)
		output, err := shell.CombinedOutput()
		return string(output), err
	}
	if output, err := run(trial.before, c.cluster.Kubeconfig); err != nil {
		t.Fatal(output)
	}
	kubeconfig, err := c.cluster.KubeconfigFor(ctx, namespace, "runner")
	if err = errors.Join(err, c.awaitGrants(ctx, namespace)); err != nil {
		t.Fatal(err)
	}
	output, err := run(trial.script, kubeconfig)
	if trial.endsWith != "" && strings.Contains(output, trial.endsWith) {
		return output, nil
	}
	return output, err
}

// trialAccount gives a namespace, its account "runner" and two bound roles. Each role also has a verb of
// its kind's name on "markers", which tells when the authorizer has seen it.
func trialAccount(namespace string, granted []permission) string {
	text := fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}\n---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}\n", namespace)
	for _, kind := range []string{"Role", "ClusterRole"} {
		rules := []need.Need{{APIGroups: []string{""}, Resources: []string{"markers"}, Verbs: []string{kind}}}
		for _, p := range granted {
			isElsewhere := len(p.Namespaces) > 0 && p.Namespaces[0] != namespace
			if isClusterWide := p.Scope != need.OwnNamespace || p.NonResourceURLs != nil || isElsewhere; isClusterWide == (kind == "ClusterRole") {
				rules = append(rules, need.Need{
					APIGroups: p.APIGroups, Resources: p.Resources, ResourceNames: p.ResourceNames, NonResourceURLs: p.NonResourceURLs, Verbs: []string{p.verb},
				})
			}
		}
		encoded, _ := json.Marshal(rules)
		text += fmt.Sprintf(`---
{apiVersion: rbac.authorization.k8s.io/v1, kind: %[1]s, metadata: {name: %[2]s}, rules: %[3]s}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: %[1]sBinding
metadata: {name: %[2]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[1]s, name: %[2]s}
subjects: [{kind: ServiceAccount, name: runner, namespace: %[2]s}]
`, kind, namespace, encoded)
	}
	return text
}

func (c *commandTrials) awaitGrants(ctx context.Context, namespace string) error {
	return cluster.Eventually(ctx, "the grants of "+namespace, func(ctx context.Context) error {
		for _, verb := range []string{"Role", "ClusterRole"} {
			var review struct{ Status struct{ Allowed bool } }
			if err := c.cluster.Do(ctx, "POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", map[string]any{"spec": map[string]any{
				"user":               "system:serviceaccount:" + namespace + ":runner",
				"resourceAttributes": map[string]string{"namespace": namespace, "resource": "markers", "verb": verb},
			}}, &review); err != nil {
				return err
			}
			if !review.Status.Allowed {
				return fmt.Errorf("the %s is not in force", verb)
			}
		}
		return nil
	})
}
