package chart

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/model/manifest"
)

const widgetCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object

        description: |
          served: false
    served: true
  scope: Cluster
`

func TestFolderAndArchiveGiveTheSameObjects(t *testing.T) {
	files := tree{
		"crds/widget.yaml":       widgetCRD,
		"templates/NOTES.txt":    "not: [yaml",
		"templates/own.yaml":     configMap("{{ .Release.Name }}-{{ .Release.Namespace }}") + "---\n# nothing\n---\n" + configMap("second"),
		"charts/README.md":       "no chart",
		"charts/sub-1.0.0.tgz":   tree{"Chart.yaml": chartYAML("sub"), "templates/a.yaml": configMap("packed")}.pack(t),
		"charts/_off/Chart.yaml": "[",
	}
	archive := filepath.Join(t.TempDir(), "app.tgz")
	must(t, os.WriteFile(archive, []byte(files.pack(t)), 0o600))
	for _, path := range []string{files.write(t), archive} {
		c, err := Load(path, Options{ReleaseName: "rel", Namespace: "demo"})
		must(t, err)
		if got, want := namesIn(t, c), "widgets.example.com packed rel-demo second"; got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestHelmignoreHidesTemplatesButNotExamples(t *testing.T) {
	c := tree{
		".helmignore": "*.bak\nci/\n", "ci/a-values.yaml": "a: 1", "ci/notes.md": "",
		"templates/a.yaml": configMap("a"), "templates/b.yaml.bak": configMap("b"),
	}.load(t, Options{})
	if got := namesIn(t, c); got != "a" || len(c.Examples()) != 1 {
		t.Errorf("got the objects %q and %d examples, want a and 1", got, len(c.Examples()))
	}
}

func TestOmittingCRDSchemasKeepsTheRest(t *testing.T) {
	rendered, err := tree{"crds/widget.yaml": widgetCRD}.load(t, Options{OmitCRDSchemas: true}).Render(t.Context(), nil)
	must(t, err)
	version := map[string]any{"name": "v1", "served": true, "schema": map[string]any{"openAPIV3Schema": nil}}
	if difference := cmp.Diff(map[string]any{"scope": "Cluster", "versions": []any{version}}, rendered.Objects[0].Body["spec"]); difference != "" {
		t.Error(difference)
	}
	if _, line := rendered.Objects[0].Lines("spec", "scope"); line != 14 {
		t.Errorf("scope is on line %d, want 14", line)
	}
}

func TestBadChartsNameTheFileAndCause(t *testing.T) {
	const schema = `{"required": ["site"], "properties": {"token": {"pattern": "^t"}, "far": {"$ref": "parts/far.json"}}}`
	crowd := tree{}
	for i := range maxFiles {
		crowd[strconv.Itoa(i)] = ""
	}
	for name, test := range map[string]struct {
		files tree
		want  []string
	}{
		"crowded archive": {tree{"charts/s.tgz": crowd.pack(t)}, []string{"charts/s.tgz: the archive has more than 20000 files"}},
		"UTF-16 schema":   {tree{"values.schema.json": "\xff\xfe" + strings.Join(strings.Split(`{"required": ["site"]}`, ""), "\x00") + "\x00"}, []string{"pass --set site=VALUE"}},
		"values":          {tree{"values.yaml": "a: 1\n b: 2"}, []string{"app/values.yaml: line 2"}},
		"values list":     {tree{"values.yaml": "- a"}, []string{"values.yaml", "must be a mapping"}},
		"metadata":        {tree{"Chart.yaml": "name: app"}, []string{"app/Chart.yaml", "version is required"}},
		"torn subchart":   {tree{"charts/s.tgz": tree{}.pack(t)[:40]}, []string{"charts/s.tgz: not a whole chart archive"}},
		"path in archive": {tree{"charts/s.tgz": tree{"../../x": ""}.pack(t)}, []string{"charts/s.tgz", "parent directory"}},
		"syntax":          {tree{"templates/a.yaml": "\n{{ nope }}"}, []string{`templates/a.yaml:2: function "nope" not defined`}},
		"in helper": {
			tree{"templates/_h.tpl": "{{ define \"h\" }}\n\n{{ .Values.a.b }}{{ end }}", "templates/a.yaml": `{{ include "h" . }}`},
			[]string{"templates/_h.tpl:3: nil pointer evaluating .Values.a.b"},
		},
		"output": {
			tree{"templates/a.yaml": "{{ if false }}\n\n\n{{ end -}}\na: 1\n b: 2\n"},
			[]string{"templates/a.yaml:6: in the template's output: broken YAML"},
		},
		"required": {
			tree{"values.yaml": "db: {}", "templates/a.yaml": `{{ required "Give a host." .Values.db.host }}{{ .Values.user | required "user" }}`},
			[]string{"templates/a.yaml:1: Give a host; pass --set db.host=VALUE --set user=VALUE"},
		},
		"fail": {tree{"templates/a.yaml": `{{ if not .Values.mode }}{{ fail "mode is unset" }}{{ end }}`}, []string{"mode is unset; pass --set mode=VALUE"}},
		"schema": {
			tree{"values.schema.json": schema, "parts/far.json": `{"type": "string"}`, "values.yaml": "token: hunter2\nfar: 1"},
			[]string{"values.schema.json", "far: got number, want string", "token: does not match the pattern ^t; pass --set site=VALUE"},
		},
		"kubeVersion": {tree{"Chart.yaml": chartYAML("app", "kubeVersion: <1.20")}, []string{"needs Kubernetes <1.20", "--kube-version"}},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := Load(test.files.write(t), Options{})
			if err == nil {
				_, err = c.Render(t.Context(), nil)
			}
			wantError(t, err, test.want...)
			if strings.Contains(errorText(err), "hunter2") {
				t.Errorf("the error shows a value: %v", err)
			}
		})
	}
}

func TestSchemaFollowsNoReferenceOutOfTheChart(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "nothing.json")
	must(t, os.WriteFile(outside, []byte("false"), 0o600))
	c := tree{"values.schema.json": fmt.Sprintf(`{"$ref": "file://%s"}`, filepath.ToSlash(outside))}.load(t, Options{})
	_, err := c.Render(t.Context(), nil)
	must(t, err)
}

func TestSchemaMayPointIntoADocumentOnTheWeb(t *testing.T) {
	for reference, faults := range map[string]int{"parts/pod.json#/options": 0, "#/absent": 1} {
		schema := fmt.Sprintf(`{"$id": "https://charts.example/values.schema.json", "$ref": %q}`, reference)
		rendered, err := tree{"values.schema.json": schema}.load(t, Options{}).Render(t.Context(), nil)
		must(t, err)
		if len(rendered.Unread) != faults {
			t.Errorf("%s: got %v, want %d faults", reference, rendered.Unread, faults)
		}
	}
}

func TestAbsentDependencyLeavesTheRest(t *testing.T) {
	files := tree{
		"Chart.yaml":       chartYAML("app", "dependencies: [{name: common, version: 1.0.0}]"),
		"templates/a.yaml": configMap("a"),
		"templates/b.yaml": configMap(`{{ include "common.name" . }}`),
		"templates/c.yaml": configMap(`{{ .Values.common.names.c | default "unset" }}`),
	}
	rendered, err := files.load(t, Options{}).Render(t.Context(), nil)
	must(t, err)
	if len(rendered.Objects) != 2 || len(rendered.Unread) != 2 {
		t.Fatalf("got %d objects and unread %v, want 2 of each", len(rendered.Objects), rendered.Unread)
	}
	wantError(t, errors.New(rendered.Unread[0].Cause), "common", "helm dependency build", "--allow-partial")

	common := tree{
		"Chart.yaml": chartYAML("common", "type: library"), "values.yaml": "names: {c: c}",
		"templates/_h.tpl": `{{ define "common.name" }}b{{ end }}`, "templates/unused.yaml": configMap("unused"),
	}.write(t)
	if got := namesIn(t, files.load(t, Options{Dependency: func(_, _ string) string { return common }})); got != "a b c" {
		t.Errorf("with the dependency from elsewhere: got %q", got)
	}
}

func TestLookupAnswersFromTheCluster(t *testing.T) {
	cluster, err := manifest.Parse([]byte(configMap("here\n  namespace: a")+"---\n"+configMap("there\n  namespace: b")), "cluster.yaml")
	must(t, err)
	c := tree{"templates/a.yaml": configMap(`{{ (lookup "v1" "ConfigMap" "a" "here").metadata.name }}-` +
		`{{ len (lookup "v1" "ConfigMap" "a" "there") }}-{{ len (lookup "v1" "ConfigMap" "" "").items }}`)}.load(t, Options{Cluster: cluster})
	if got := namesIn(t, c); got != "here-0-2" {
		t.Errorf("got %q, want here-0-2", got)
	}
	rendered, _ := c.Render(t.Context(), nil)
	if lookups := rendered.Lookups; len(lookups) != 3 || lookups[1].Name != "there" {
		t.Errorf("got the lookups %v, want all three", lookups)
	}
}

func TestLinksStayInsideTheRepository(t *testing.T) {
	folder := tree{"templates/a.yaml": configMap(`{{ .Files.Get "linked" }}`)}.write(t)
	parent := filepath.Dir(folder)
	must(t, os.WriteFile(filepath.Join(parent, "shared"), []byte("shared"), 0o600))
	must(t, os.Symlink("../shared", filepath.Join(folder, "linked")))
	_, err := Load(folder, Options{})
	wantError(t, err, "app/linked: the link leads outside")

	must(t, os.Mkdir(filepath.Join(parent, ".git"), 0o750))
	c, err := Load(folder, Options{})
	must(t, err)
	if got := namesIn(t, c); got != "shared" {
		t.Errorf("got %q, want shared", got)
	}

	must(t, os.Symlink("..", filepath.Join(folder, "templates", "loop")))
	_, err = Load(folder, Options{})
	wantError(t, err, "templates/loop: the link leads back")
}

func TestRunawayTemplatesAreStopped(t *testing.T) {
	for _, text := range []string{
		`{{ until 2000000000 }}`,
		`{{ seq 1 2000000000 }}`,
		`{{ untilStep 0 9223372036854775807 9223372036854775806 }}`,
		`{{ repeat 2000000000 "xx" }}`,
		`{{ indent 2000000000 "x" }}`,
		`{{ randAlpha 2000000000 }}`,
		`{{ $s := repeat 100000 "a" }}{{ replace "a" $s $s }}`,
		`{{ $s := repeat 100000 "a" }}{{ regexReplaceAll "a" $s $s }}`,
		`{{ join (repeat 100000 "a") (until 100000) }}`,
		`{{ printf (repeat 10000 "%999999[1]d") 1 }}`,
		`{{ range 2000000000 }}{{ end }}`,
		`{{ $s := "x" }}{{ range 64 }}{{ $s = cat $s $s }}{{ end }}`,
		`{{ $l := list }}{{ range 64 }}{{ $l = list $l $l }}{{ end }}{{ toJson $l }}`,
		`{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ $d }}`,
		`{{ define "r" }}{{ include "r" . }}{{ end }}{{ template "r" . }}`,
		`{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}`,
	} {
		_, err := tree{"templates/a.yaml": text}.load(t, Options{}).Render(t.Context(), nil)
		if !errors.Is(err, ErrOverLimit) && !strings.Contains(errorText(err), "recurse more than") {
			t.Errorf("%s: got %s", text, errorText(err))
		}
	}
}

func TestRenderStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (tree{"templates/a.yaml": configMap("a")}).load(t, Options{}).Render(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %s", errorText(err))
	}
}

func TestLinesLeadToTheBranchTaken(t *testing.T) {
	c := tree{
		"templates/role.yaml": `{{- if .Values.wide }}
kind: ClusterRole
{{- else }}
kind: Role
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
metadata:
  name: {{ include "name" . }}
  labels: {{- dict "a" "b" | toYaml | nindent 4 }}
rules:
  {{- include "rules" . | trim | nindent 2 }}
  - verbs: [get]
`,
		"charts/lib/Chart.yaml": chartYAML("lib", "type: library"),
		"charts/lib/templates/_h.tpl": `{{ define "name" }}x{{ end }}
{{ define "rules" }}
{{- range list "pods" "nodes" }}
- verbs: [get]
  resources: [{{ . }}]
{{- end }}
- verbs: [get]
{{ end }}`,
	}.load(t, Options{})
	for _, test := range []struct {
		wide bool
		path []any
		want string
	}{
		{true, nil, "templates/role.yaml:2"},
		{false, []any{"kind"}, "templates/role.yaml:4"},
		{false, []any{"metadata", "name"}, "templates/role.yaml:8"},
		{false, []any{"metadata", "labels", "a"}, "templates/role.yaml:9"},
		{false, []any{"rules", 1, "resources"}, "charts/lib/templates/_h.tpl:5"},
		{false, []any{"rules", 2}, "charts/lib/templates/_h.tpl:7"},
		{false, []any{"rules", 3, "absent"}, "templates/role.yaml:12"},
	} {
		rendered, err := c.Render(t.Context(), map[string]any{"wide": test.wide})
		must(t, err)
		file, line := rendered.Objects[0].Lines(test.path...)
		if got, want := fmt.Sprintf("%s:%d", file, line), filepath.Join(c.path, test.want); got != want {
			t.Errorf("%v: got %s, want %s", test.path, got, want)
		}
	}
}

func TestFlagsMergeInHelmsOrder(t *testing.T) {
	folder := tree{"first.yaml": "\ufeffa: {x: 1, z: 1}\r\nb: 1\r\n", "second.yaml": "a: {x: 2}", "text": "from a file"}.write(t)
	got, err := Flags{
		ValueFiles: []string{filepath.Join(folder, "first.yaml"), filepath.Join(folder, "second.yaml")},
		SetJSON:    []string{`b=[2]`, `c="json"`}, Set: []string{"c=3,d=3"}, SetString: []string{"d=4,e=4"},
		SetFile: []string{"e=" + filepath.Join(folder, "text")},
	}.Given()(Helm3)
	must(t, err)
	want := map[string]any{"a": map[string]any{"x": 2.0, "z": 1.0}, "b": []any{2.0}, "c": int64(3), "d": "4", "e": "from a file"}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
	_, err = Flags{ValueFiles: []string{"absent.yaml"}}.Given()(Helm3)
	wantError(t, err, "absent.yaml")
	_, err = Flags{ValueFiles: []string{"https://example.invalid/values.yaml"}}.Given()(Helm3)
	wantError(t, err, "no network")
}
