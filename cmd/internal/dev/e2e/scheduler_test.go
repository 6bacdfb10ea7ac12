//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
)

var fleetCount = flag.Int("fleets", 200, "how many random sets of nodes and pods to compare with the scheduler")

const podsPath = "/api/v1/namespaces/default/pods"

// TestUnschedulableAgreesWithTheScheduler wants no failure for pods that kube-scheduler places,
// and one for at least 95% of the Deployments of which it leaves a pod Pending.
func TestUnschedulableAgreesWithTheScheduler(t *testing.T) {
	server := cluster.New(t, cluster.Options{
		Scheduler: true, NoControllers: true,
		// No kubelet reports a node ready, and no controller makes the default account.
		APIServerFlags: []string{"--disable-admission-plugins=TaintNodesByCondition,ServiceAccount"},
	})
	fleets := make([]*fleet, *fleetCount)
	for seed := range fleets {
		fleets[seed] = newFleet(uint64(seed))
	}
	pending := schedule(t, server, fleets)

	judge := embeddedEngine(t)
	var total, caught int
	for _, f := range fleets {
		blamed := map[string]bool{}
		for _, names := range unschedulableIn(t, judge, f) {
			isReal := false
			for _, name := range names {
				blamed[name], isReal = true, isReal || pending[name]
			}
			if !isReal {
				t.Errorf("the scheduler placed %v: %s", names, f)
			}
		}
		for _, deployment := range f.deployments {
			name := manifest.Text(deployment, "metadata", "name")
			total++
			if pending[name] && blamed[name] {
				caught++
			} else if pending[name] {
				t.Logf("missed %s, one of %d in its fleet", name, len(f.deployments))
			}
		}
	}
	t.Logf("%d Deployments, %d with a Pending pod, %d of those found", total, len(pending), caught)
	if len(pending) < total/5 || len(pending) > total*4/5 {
		t.Error("the fleets are too one-sided to show anything")
	}
	if caught*100 < len(pending)*95 {
		t.Error("fewer than 95% were found")
	}
}

func (f *fleet) String() string {
	text, _ := json.Marshal(table{"nodes": f.nodes, "deployments": f.deployments})
	return string(text)
}

// schedule makes the fleets' nodes and pods, and gives the Deployments that are left with a Pending pod.
func schedule(t *testing.T, server *cluster.Cluster, fleets []*fleet) map[string]bool {
	t.Helper()
	create := func(path string, object table) { must(t, server.Do(t.Context(), http.MethodPost, path, object, nil)) }
	for _, f := range fleets {
		for _, node := range f.nodes {
			create("/api/v1/nodes", node)
		}
	}
	// Once a pod is on the last node, the scheduler knows them all.
	create("/api/v1/nodes", table{
		"metadata": table{"name": "last", "labels": table{"fleet": "last"}}, "status": table{"allocatable": table{"pods": "1"}},
	})
	create(podsPath, table{"metadata": table{"name": "first"}, "spec": table{
		"nodeSelector": table{"fleet": "last"}, "containers": []any{table{"name": "main", "image": "example.test/app"}},
	}})
	awaitDecisions(t, server, false)
	for _, f := range fleets {
		for _, deployment := range f.deployments {
			template := manifest.Table(deployment, "spec", "template")
			for i := range manifest.Field(deployment, "spec", "replicas").(int) {
				name := fmt.Sprintf("%s-%d", manifest.Text(deployment, "metadata", "name"), i)
				labels := manifest.Table(template, "metadata", "labels")
				create(podsPath, table{"metadata": table{"name": name, "labels": labels}, "spec": template["spec"]})
			}
		}
	}
	return awaitDecisions(t, server, true)
}

// awaitDecisions waits until every pod is placed or, if that may be, refused. A refusal is final here:
// a Deployment's replicas are alike, and none waits for another's.
func awaitDecisions(t *testing.T, server *cluster.Cluster, mayRefuse bool) (pending map[string]bool) {
	t.Helper()
	must(t, cluster.Eventually(t.Context(), "the scheduler's decisions", func(ctx context.Context) error {
		var waiting table
		if err := server.Get(ctx, podsPath+"?fieldSelector=spec.nodeName=", &waiting); err != nil {
			return err
		}
		pending = map[string]bool{}
		for _, pod := range manifest.List(waiting, "items") {
			conditions := manifest.List(pod, "status", "conditions")
			if !mayRefuse || len(conditions) == 0 || manifest.Text(conditions[0], "reason") != "Unschedulable" {
				return fmt.Errorf("%s is undecided", manifest.Text(pod, "metadata", "name"))
			}
			pending[manifest.Text(pod, "metadata", "labels", "app")] = true
		}
		return nil
	}))
	return pending
}

// unschedulableIn gives, for each failure, the Deployments of which it says that at least one stays Pending.
func unschedulableIn(t *testing.T, judge *engine.Engine, f *fleet) [][]string {
	t.Helper()
	parse := func(objects []table) []manifest.Object {
		text, err := json.Marshal(table{"apiVersion": "v1", "kind": "List", "items": objects})
		must(t, err)
		parsed, err := manifest.Parse(text, f.name)
		must(t, err)
		return parsed
	}
	judged, err := judge.Evaluate(t.Context(), release.Release{Namespace: "default", Objects: parse(f.deployments), Cluster: parse(f.nodes)}, nil)
	must(t, err)
	var claims [][]string
	for _, finding := range judged.Findings {
		if finding.Rule == "unschedulable" && finding.Level == verdict.Failure {
			var names []string
			for _, id := range append(finding.Workloads, finding.Object) {
				names = append(names, strings.TrimPrefix(id, "Deployment/default/"))
			}
			claims = append(claims, names)
		}
	}
	return claims
}
