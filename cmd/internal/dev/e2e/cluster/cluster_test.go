//go:build e2e

package cluster_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

func TestRefusalsOfAnAccountAreAudited(t *testing.T) {
	c := cluster.New(t, cluster.Options{Audit: true, Scheduler: true})
	if err := c.Apply(t.Context(), "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: app}"); err != nil {
		t.Fatal(err)
	}
	kubeconfig, err := c.KubeconfigFor(t.Context(), "default", "app")
	if err != nil {
		t.Fatal(err)
	}
	_, err = c.Kubectl(t.Context(), "", "--kubeconfig", kubeconfig, "get", "deployment", "web")
	if err == nil || !strings.Contains(err.Error(), "forbidden") {
		t.Fatalf("got %v, want a refusal", err)
	}
	got, err := c.Refusals("default", "app")
	if err != nil {
		t.Fatal(err)
	}
	want := []cluster.Request{{
		Verb: "get", APIGroup: "apps", Resource: "deployments", Namespace: "default", Name: "web",
		URI: "/apis/apps/v1/namespaces/default/deployments/web",
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
