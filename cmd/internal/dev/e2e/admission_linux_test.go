//go:build e2e

package e2e_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

// Each pair is a role and its binding: 5,000 objects in all, beside the server's own.
const (
	clusterPairs    = 200
	namespacedPairs = 2300
	namespaceCount  = 200
)

// BenchmarkAdmission times one review by the stock Gatekeeper controller with the shipped files applied,
// from the request to the answer. The workload is a node monitor with the bug, which takes the longest path.
func BenchmarkAdmission(b *testing.B) {
	if !isolated(b, "-test.run=^$", "-test.bench=^BenchmarkAdmission$", "-test.benchtime="+flag.Lookup("test.benchtime").Value.String()) {
		b.SkipNow()
	}
	server := cluster.New(b, cluster.Options{NoControllers: true})
	fillInventory(b, server)
	g := startGatekeeper(b, server)
	g.follow("kubectl apply")

	last := namespacedPairs - 1
	namespace, account := fmt.Sprint("team-", last%namespaceCount), fmt.Sprint("app-", last)
	review := func(ctx context.Context) error {
		var answer struct{ Response struct{ Warnings []string } }
		if err := server.Call(ctx, g.webhook, monitorReview(namespace, account), &answer); err != nil {
			return err
		}
		if got := answer.Response.Warnings; len(got) != 1 || !strings.Contains(got[0], "only, by RoleBinding "+namespace+"/"+account) {
			return fmt.Errorf("got the warnings %q", got)
		}
		return nil
	}
	g.await("the first review", review)
	g.await("the whole inventory", func(context.Context) error {
		if !strings.Contains(g.process.Log(), "readiness satisfied") {
			return errors.New("the controller is not ready")
		}
		return nil
	})

	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		must(b, review(b.Context()))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[0].Seconds()*1000, "least-ms")
}

func fillInventory(b *testing.B, server *cluster.Cluster) {
	b.Helper()
	var writes errgroup.Group
	writes.SetLimit(8)
	for i := range namespaceCount {
		must(b, server.Do(b.Context(), http.MethodPost, "/api/v1/namespaces", table{"metadata": table{"name": fmt.Sprint("team-", i)}}, nil))
	}
	rule := table{"apiGroups": []string{""}, "resources": []string{"pods", "services"}, "verbs": []string{"get", "list"}}
	for i := -clusterPairs; i < namespacedPairs; i++ {
		kind, name, namespace := "Role", fmt.Sprint("app-", i), fmt.Sprint("team-", (i+namespaceCount)%namespaceCount)
		if i < 0 {
			kind, name = "ClusterRole", fmt.Sprint("operator", i)
		}
		for _, object := range []table{
			{"kind": kind, "rules": []table{rule, rule, rule}},
			{"kind": kind + "Binding", "roleRef": table{"kind": kind, "name": name},
				"subjects": []table{{"kind": "ServiceAccount", "name": name, "namespace": namespace}}},
		} {
			object["apiVersion"], object["metadata"] = rbacGroup+"/v1", table{"name": name, "namespace": namespace}
			writes.Go(func() error { return server.Do(b.Context(), http.MethodPost, collectionOf(object), object, nil) })
		}
	}
	must(b, writes.Wait())
	must(b, server.Do(b.Context(), http.MethodPost, fmt.Sprintf("/api/v1/namespaces/team-%d/serviceaccounts", (namespacedPairs-1)%namespaceCount),
		table{"metadata": table{"name": fmt.Sprint("app-", namespacedPairs-1)}}, nil))
}

func monitorReview(namespace, account string) table {
	node := table{"name": "NODE_NAME", "valueFrom": table{"fieldRef": table{"fieldPath": "spec.nodeName"}}}
	pod := table{"serviceAccountName": account, "containers": []table{{"name": "monitor", "image": "acme/monitor:1.0.0", "env": []table{node}}}}
	return table{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": table{
		"uid": "benchmark", "operation": "CREATE", "namespace": namespace, "name": "monitor", "userInfo": table{"username": "admin"},
		"kind": table{"group": "apps", "version": "v1", "kind": "DaemonSet"},
		"object": table{
			"apiVersion": "apps/v1", "kind": "DaemonSet", "spec": table{"template": table{"spec": pod}},
			"metadata": table{"name": "monitor", "namespace": namespace, "annotations": table{"scopecheck/shape": "node-monitor"}},
		},
	}}
}
