package facts_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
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

func TestAChangedSurroundingIsFollowedAgain(t *testing.T) {
	const pod = `command: [sh, -c, 'kubectl get gadgets -o name | xargs kubectl delete -n $NS'], env: [{name: NS, value: %s}]`
	const crd = `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: g}, spec: {group: %s, names: {plural: gadgets}}}`
	for _, test := range [][2]string{{"a", "one.io"}, {"b", "one.io"}, {"b", "two.io"}} {
		got := reasons(gather(t, mounting(t, fmt.Sprintf(pod, test[0]), nil)+fmt.Sprintf(crd, test[1])))
		if want := "kubectl delete gadgets." + test[1] + "/… -n " + test[0]; !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
