package kinds_test

import (
	"testing"

	"scopecheck/cmd/internal/model/kinds"
)

func TestLookup(t *testing.T) {
	for spelling, want := range map[string]string{
		"deploy":                  "apps/deployments",
		"Deployment":              "apps/deployments",
		"deployments.apps":        "apps/deployments",
		"deployments.v1.apps":     "apps/deployments",
		"deploy.apps":             "apps/deployments",
		"deployments.extensions":  "extensions/deployments",
		"ingress":                 "networking.k8s.io/ingresses",
		"storageclasses.storage":  "storage.k8s.io/storageclasses",
		"crd":                     "apiextensions.k8s.io/customresourcedefinitions",
		"events":                  "/events",
		"events.events.k8s.io":    "events.k8s.io/events",
		"pods.v1.":                "/pods",
		"":                        "",
		"workloads":               "",
		"widgets":                 "",
		"deployments.v1.":         "",
		"deployments.example.com": "",
	} {
		got := ""
		if kind, ok := kinds.Lookup(spelling); ok {
			got = kind.Group + "/" + kind.Resource
		}
		if got != want {
			t.Errorf("Lookup(%q) = %q, want %q", spelling, got, want)
		}
	}
}

func TestScope(t *testing.T) {
	if kind, ok := kinds.ByKind("", "Node"); !ok || kind.Namespaced || kind.Resource != "nodes" {
		t.Errorf("Node = %+v, %v", kind, ok)
	}
	if kind, ok := kinds.ByResource("batch", "jobs"); !ok || !kind.Namespaced || kind.Kind != "Job" {
		t.Errorf("jobs = %+v, %v", kind, ok)
	}
	if kind, ok := kinds.ByKind("example.com", "Node"); ok {
		t.Errorf("a Node of another group = %+v", kind)
	}
}
