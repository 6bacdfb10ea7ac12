package facts_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

// gather returns the facts of the first object.
func gather(t *testing.T, text string, custom ...facts.WorkloadKind) map[string]any {
	t.Helper()
	objects, err := manifest.Parse([]byte(text), "test.yaml")
	if err != nil {
		t.Fatal(err)
	}
	rel := release.Release{Name: "rel", Namespace: "demo", Objects: objects}
	facts.Gather(&rel, custom...)
	return rel.Objects[0].Facts
}

func compact(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFindsPodSpecs(t *testing.T) {
	const pod = `{containers: [{name: app}], initContainers: [{name: init}]}`
	custom := facts.WorkloadKind{APIGroup: "example.com", Kind: "Fleet", Template: "spec.worker"}
	for object, want := range map[string]string{
		`apiVersion: v1, kind: Pod, spec: ` + pod:                                                           `{"app":[],"init":[]}`,
		`apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: ` + pod + `}}`:                      `{"app":[],"init":[]}`,
		`apiVersion: batch/v1, kind: CronJob, spec: {jobTemplate: {spec: {template: {spec: ` + pod + `}}}}`: `{"app":[],"init":[]}`,
		`apiVersion: example.com/v1, kind: Fleet, spec: {worker: {spec: ` + pod + `}}`:                      `{"app":[],"init":[]}`,
		`apiVersion: other.com/v1, kind: Fleet, spec: {worker: {spec: ` + pod + `}}`:                        `null`,
		`apiVersion: v1, kind: Service, spec: {}`:                                                           `null`,
	} {
		if got := compact(t, gather(t, "{metadata: {name: x}, "+object+"}", custom)["files"]); got != want {
			t.Errorf("%s: files are %s, want %s", object, got, want)
		}
	}
}

func TestMounts(t *testing.T) {
	gathered := gather(t, `
apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      volumeMounts:
        - {name: empty, mountPath: /all/b}
        - {name: all, mountPath: /all/}
        - {name: all, mountPath: /etc/one, subPath: a}
        - {name: items, mountPath: /items}
        - {name: items, mountPath: /folder, subPath: deep}
        - {name: both, mountPath: /both}
        - {name: elsewhere, mountPath: /elsewhere}
  volumes:
    - {name: empty, emptyDir: {}}
    - {name: all, configMap: {name: config}}
    - {name: items, configMap: {name: config, items: [{key: b, path: deep/renamed}, {key: absent, path: absent}]}}
    - {name: both, projected: {sources: [{configMap: {name: config, items: [{key: a, path: a}]}}, {secret: {name: config}}]}}
    - {name: elsewhere, configMap: {name: far}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: config}, data: {a: A, b: B}, binaryData: {c: Qw==, gzip: H4v/}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: far, namespace: other}, data: {a: A}}
---
apiVersion: v1
kind: Secret
metadata: {name: config}
data: {d.yaml: YTogMQ==, e.yaml: YTogMQ==, password: aHVudGVyMg==}
stringData: {e.yaml: "a: 2", tls.crt: "-----BEGIN CERTIFICATE-----\nMII\n"}
`)
	var got []string
	for _, file := range manifest.List(gathered, "files", "app") {
		got = append(got, manifest.Text(file, "path")+"="+manifest.Text(file, "text"))
	}
	want := []string{
		"/all/a=A", "/all/c=C", "/both/a=A", "/both/d.yaml=a: 1", "/both/e.yaml=a: 2",
		"/etc/one=A", "/folder/renamed=B", "/items/deep/renamed=B",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// mounting gives a pod that mounts the files at /etc.
func mounting(t *testing.T, container string, files map[string]string) string {
	t.Helper()
	return `
apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers: [{name: app, volumeMounts: [{name: v, mountPath: /etc}], ` + container + `}]
  volumes: [{name: v, configMap: {name: c}}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: ` + compact(t, files) + "}\n"
}

func TestParsesConfiguration(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.yaml", "a: [1, on]\n---\nb: 2", `{"a":[1,true]}`},
		{"a.json", "{\n\t\"a\": 1.50}", `{"a":1.50}`},
		{"a.toml", "[a]\nb = 1", `{"a":{"b":1}}`},
		{"telegraf.conf", "[[inputs.cpu]]\n  all = true", `{"inputs":{"cpu":[{"all":true}]}}`},
		{"ini.conf", "[service]\nport = 1", `{"service":{"port":1}}`},
		{"config", "a: b", `{"a":"b"}`},
		{"a.yaml", "just words", `null`},
		{"a.yaml", "a: [", `null`},
		{"run", "#!/bin/sh\necho a: b", `null`},
		{"fluentd.conf", "@include a.conf\n<source>\n</source>", `null`},
		{"bit.conf", "# main\n[INPUT]\n  Name  tail\n  Path /a b", `{"sections":[{"entries":{"name":"tail","path":"/a b"},"section":"input"}]}`},
	} {
		files := manifest.List(gather(t, mounting(t, "", map[string]string{test.name: test.text})), "files", "app")
		if got := compact(t, manifest.Field(files[0], "data")); got != test.want {
			t.Errorf("%s %q: data is %s, want %s", test.name, test.text, got, test.want)
		}
	}
}

func TestFollowsFluentBitIncludes(t *testing.T) {
	files := manifest.List(gather(t, mounting(t, "", map[string]string{
		"a.conf":        "@SET kind=kubernetes\n@INCLUDE filter-*.conf\n@INCLUDE /absent.conf",
		"filter-1.conf": "@INCLUDE a.conf\n[FILTER]\n  Name ${kind}\n  Host ${NODE}",
	})), "files", "app")
	const want = `{"missing":["/absent.conf"],"sections":[{"entries":{"host":"${NODE}","name":"kubernetes"},"section":"filter"}]}`
	if got := compact(t, manifest.Field(files[0], "data")); got != want {
		t.Errorf("data is %s, want %s", got, want)
	}
}

func TestLeavesOutWhatNoRuleReads(t *testing.T) {
	gathered := gather(t, mounting(t, "", map[string]string{
		"board.json": `{"panels": []}`,
		"huge.txt":   strings.Repeat("x", 300<<10),
	}))
	if got := compact(t, gathered["files"]); got != `{"app":[]}` {
		t.Errorf("files are %.100s", got)
	}
}
