package facts_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/manifest"
	"scopecheck/cmd/internal/release"
)

// hookJob mounts a configuration and a script of 300 lines.
var hookJob = `
apiVersion: batch/v1
kind: Job
metadata: {name: hook}
spec:
  template:
    spec:
      containers: [{name: app, command: [bash, /etc/run.sh], volumeMounts: [{name: v, mountPath: /etc}]}]
      volumes: [{name: v, configMap: {name: c}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c}
data:
  app.yaml: "{port: 80}"
  run.sh: |` + strings.Repeat(`
    for name in {web,worker}; do
      if ! kubectl get deploy "$name"; then
        echo "no ${name%er}"; continue
      fi
      kubectl rollout status "deploy/$name"
    done`, 50)

func parseHookJob(tb testing.TB) []manifest.Object {
	tb.Helper()
	objects, err := manifest.Parse([]byte(hookJob), "job.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	return objects
}

func TestRendersShareObjectsButNotFacts(t *testing.T) {
	objects := parseHookJob(t)
	objects[0].Facts = map[string]any{"other": true}
	renders := make([]release.Release, 8)
	var group sync.WaitGroup
	for i := range renders {
		renders[i] = release.Release{Namespace: "demo", Objects: slices.Clone(objects)}
		group.Go(func() { facts.Gather(&renders[i]) })
	}
	group.Wait()
	for _, render := range renders {
		gathered := render.Objects[0].Facts
		if gathered["other"] != true || gathered["needs"] == nil || compact(t, gathered) != compact(t, renders[0].Objects[0].Facts) {
			t.Errorf("facts are %.300s", compact(t, gathered))
		}
	}
	if len(objects[0].Facts) != 1 {
		t.Errorf("the shared facts became %v", objects[0].Facts)
	}
}

func BenchmarkGather(b *testing.B) {
	objects := parseHookJob(b)
	for b.Loop() {
		facts.Gather(&release.Release{Namespace: "demo", Objects: slices.Clone(objects)})
	}
}
