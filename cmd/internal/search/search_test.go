package search_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source/chart"
)

// role and pod wrap a piece of template in the rules of a role and the arguments of a pod.
func role(names string) string {
	return `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: app}
rules: [{resourceNames: [one ` + names + `]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: app}
roleRef: {kind: Role, name: app}
subjects: [{kind: ServiceAccount, name: app}]
`
}

func pod(args string) string {
	return `apiVersion: v1
kind: Pod
metadata: {name: app}
spec:
  serviceAccountName: app
  containers: [{args: [run ` + args + `]}]
`
}

// markers finds a fault where a release holds the word BUG, or both LEFT and RIGHT.
func markers(_ context.Context, rel release.Release, _ *release.Release) (verdict.Verdict, error) {
	var text string
	for _, object := range rel.Objects {
		text += fmt.Sprint(manifest.Field(object.Body))
	}
	if strings.Contains(text, "BUG") || strings.Contains(text, "LEFT") && strings.Contains(text, "RIGHT") {
		return verdict.Verdict{Findings: []verdict.Finding{{Rule: "marker", Level: verdict.Failure, Fingerprint: "marker", Faults: []string{"marker"}}}}, nil
	}
	return verdict.Verdict{}, nil
}

type files map[string]string

func (f files) load(t *testing.T) *chart.Chart {
	t.Helper()
	folder := t.TempDir()
	whole := files{"Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}", "templates/role.yaml": role(""), "templates/pod.yaml": pod("")}
	for name, text := range f {
		if name == "role" || name == "pod" {
			name, text = "templates/"+name+".yaml", map[string]func(string) string{"role": role, "pod": pod}[name](text)
		}
		whole[name] = text
	}
	for name, text := range whole {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	c, err := chart.Load(folder, chart.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func searched(t *testing.T, c *chart.Chart, given map[string]any, options search.Options) (string, result.Search) {
	t.Helper()
	result, err := search.Search(t.Context(), c, given, markers, options)
	if err != nil {
		t.Fatal(err)
	}
	var flags []string
	for _, found := range result.Found {
		flags = append(flags, found.Finding.Reproduce)
	}
	return strings.Join(flags, "\n"), result.Summary
}

const bug = `BUG{{ end }}`

// crowd is forty switches that do nothing wrong, to hide a fault among.
func crowd() (values, args string) {
	for i := range 40 {
		values += fmt.Sprintf("\nswitch%d: false", i)
		args += fmt.Sprintf("{{ if .Values.switch%d }},on%[1]d{{ end }}", i)
	}
	return values, args
}

func TestSearchFindsTheSmallestSetting(t *testing.T) {
	others, otherArgs := crowd()
	for name, test := range map[string]struct {
		chart files
		want  string
	}{
		"switch": {files{"values.yaml": "wide: true", "role": `{{ if not .Values.wide }}` + bug}, "--set wide=false"},
		"nested switches": {
			files{"values.yaml": "a: {up: false, b: {up: false, c: false}}", "role": `{{ if .Values.a.up }}{{ with .Values.a.b }}{{ if and .up .c }}` + bug + `{{ end }}{{ end }}`},
			"--set a.b.c=true --set a.b.up=true --set a.up=true",
		},
		"one in a crowd": {files{"values.yaml": "x: false" + others, "pod": otherArgs + `{{ if .Values.x }}` + bug}, "--set x=true"},
		"not hidden by a switch that is turned off": {
			files{"values.yaml": "sync: true\nx: false", "pod": `{{ $x := .Values.x }}{{ if and .Values.sync $x }}` + bug}, "--set x=true",
		},
		"pair across templates": {
			files{"values.yaml": "l: false\nr: false" + others, "role": `{{ if .Values.l }}LEFT{{ end }}`, "pod": otherArgs + `{{ if .Values.r }}RIGHT{{ end }}`},
			"--set l=true --set r=true",
		},
		"two withdrawals that a feature makes up for": {
			files{
				"values.yaml": "l: true\nr: true\nextra: false",
				"role":        `{{ if .Values.l }}a{{ else }}LEFT{{ end }}{{ $r := .Values.r }}{{ if .Values.extra }}{{ if not $r }}c{{ end }}{{ else if not $r }}RIGHT{{ end }}`,
				"pod":         `{{ if .Values.extra }}more{{ end }}`,
			}, "--set l=false --set r=false",
		},
		"comparison behind a match": {
			files{"values.yaml": "mode: a", "role": `{{ if eq .Values.mode "a" }}{{ else if eq (lower .Values.mode) "b" }}` + bug}, "--set mode=b",
		},
		"comparison through a helper": {
			files{
				"values.yaml": "mode: a", "templates/_h.tpl": `{{ define "mode" }}{{ .value | default "a" }}{{ end }}`,
				"role": `{{ if eq (include "mode" (dict "value" .Values.mode)) "b" }}` + bug,
			}, "--set mode=b",
		},
		"text that looks like a number": {files{"values.yaml": `v: "1"`, "role": `{{ if eq .Values.v "2" }}` + bug}, "--set-string v=2"},
		"enum of the schema": {
			files{"values.yaml": "kind: a", "values.schema.json": `{"properties": {"kind": {"$ref": "#/$defs/k"}}, "$defs": {"k": {"enum": ["a", "BUG"]}}}`, "pod": `{{ .Values.kind }}`},
			"--set kind=BUG",
		},
		"literal in a list":     {files{"values.yaml": "l: [a]", "role": `{{ if has "b" .Values.l }}` + bug}, "--set 'l={b}'"},
		"element of empty list": {files{"values.yaml": "l: []", "role": `{{ range .Values.l }}{{ if eq . "b" }}` + bug + `{{ end }}`}, "--set 'l={b}'"},
		"element alone": {
			files{"values.yaml": "l: [a, b]", "role": `{{ if and (has "b" .Values.l) (not (has "a" .Values.l)) }}` + bug}, "--set 'l={b}'",
		},
		"element in a comment": {
			files{"values.yaml": "l:\n  - a\n  # - BUG\nz: 1", "role": `{{ if has "a" .Values.l }},a{{ end }}`, "pod": `{{ join "-" .Values.l }}`}, "--set 'l={BUG}'",
		},
		"option in a comment":      {files{"values.yaml": "extraArgs: {}\n  # aBUG: x\n", "pod": `{{ keys .Values.extraArgs | join "" }}`}, "--set extraArgs.aBUG=x"},
		"alternative in a comment": {files{"values.yaml": "# Either `wide` or `slim`.\nscope: wide", "role": `{{ if ne .Values.scope "wide" }}` + bug}, "--set scope=slim"},
		"replicas":                 {files{"values.yaml": "replicaCount: 1", "pod": `{{ if gt (int .Values.replicaCount) 1 }}` + bug}, "--set replicaCount=2"},
		"key left out":             {files{"role": `{{ if (.Values.psp).enabled }}` + bug}, "--set psp.enabled=true"},
		"namespace":                {files{"role": `{{ if .Values.namespaceOverride }}{{ .Values.namespaceOverride }}` + bug}, "--set namespaceOverride=probe-gcz"},
		"own account with its name": {
			files{
				"values.yaml":       "serviceAccount: {create: true, name: ''}",
				"templates/sa.yaml": "{{ if .Values.serviceAccount.create }}\napiVersion: v1\nkind: ServiceAccount\nmetadata: {name: app}\n{{ end }}",
				"role":              `{{ if not .Values.serviceAccount.create }}{{ end }}{{ .Values.serviceAccount.name }}`,
				"pod":               `{{ if not .Values.serviceAccount.create }}LEFT{{ end }}{{ if .Values.serviceAccount.name }}RIGHT{{ end }}`,
			}, "--set serviceAccount.create=false --set serviceAccount.name=a-probe-",
		},
		"with what it requires": {
			files{"values.yaml": "db: {up: false}", "role": `{{ if .Values.db.up }}{{ required "host" .Values.db.host }}` + bug}, "--set db.host=probe-",
		},
		"subchart": {
			files{
				"Chart.yaml":  "{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0, condition: sub.enabled}]}",
				"values.yaml": "sub: {enabled: false}", "charts/sub/Chart.yaml": "{apiVersion: v2, name: sub, version: 1.0.0}",
				"charts/sub/values.yaml": "x: false", "charts/sub/templates/role.yaml": role(`{{ if .Values.x }}` + bug),
			}, "--set sub.enabled=true --set sub.x=true",
		},
		"ci file": {
			files{"ci/a-values.yaml": "other: 1\na.b: \"it's, a BUG\"", "pod": `{{ index .Values "a.b" | default "" | replace "," "" }}`},
			`--set 'a\.b=it'\''s\, a BUG'`,
		},
		"refused by the chart":        {files{"values.yaml": "x: false", "role": `{{ if .Values.x }}{{ fail "no" }}` + bug}, ""},
		"refused by the schema":       {files{"values.yaml": "x: false", "values.schema.json": `{"properties": {"x": {"const": false}}}`, "role": `{{ if .Values.x }}` + bug}, ""},
		"does not render":             {files{"values.yaml": "x: false", "role": `{{ if .Values.x }}]]` + bug}, ""},
		"text that opens a branch":    {files{"values.yaml": `token: ""`, "role": `{{ if .Values.token }}` + bug}, "--set token=probe-"},
		"text that is left out":       {files{"role": `{{ with .Values.url }}{{ . }}` + bug}, "--set url=probe-"},
		"list that a helper rebuilds": {files{"values.yaml": "l: [a]", "role": `{{ if has "b" (toYaml .Values.l | fromYamlArray) }}` + bug}, "--set 'l={b}'"},
		"through YAML and back":       {files{"values.yaml": "a: {x: false}", "role": `{{ if (toYaml .Values | fromYaml).a.x }}` + bug}, "--set a.x=true"},
		"through JSON from a helper": {
			files{
				"values.yaml": "a: {x: false}", "templates/_h.tpl": `{{ define "a" }}{{ .Values.a | toJson }}{{ end }}`,
				"role": `{{ if (include "a" . | fromJson).x }}` + bug,
			}, "--set a.x=true",
		},
		"through a template in the values": {files{"values.yaml": "a: {x: false}", "role": `{{ if (tpl (toYaml .Values.a) . | fromYaml).x }}` + bug}, "--set a.x=true"},
		"merged and encoded by a helper": {
			files{
				"values.yaml": "a: {x: false}\nb: {w: 1}", "templates/_h.tpl": `{{ define "all" }}
{{ merge (dict) .Values.b .Values.a | toYaml }}
{{ end }}`,
				"role": `{{ if (include "all" . | fromYaml).x }}` + bug,
			}, "--set b.x=true",
		},
		"plucked":               {files{"values.yaml": "a: {}\nb: {x: false}", "role": `{{ if pluck "x" .Values.a .Values.b | first }}` + bug}, "--set a.x=true"},
		"switch that is text":   {files{"values.yaml": `x: "false"`, "role": `{{ if eq .Values.x "true" }}` + bug}, "--set-string x=true"},
		"text switch for a pod": {files{"values.yaml": `x: "off"`, "pod": `{{ .Values.x | replace "on" "BUG" }}`}, "--set x=on"},
		"text switch left out":  {files{"role": `{{ if eq (default "false" .Values.x) "true" }}` + bug}, "--set-string x=true"},
		"no made-up API group": {
			files{"values.yaml": "groupName: a", "templates/more.yaml": strings.Replace(role(""), "{resourceNames: [one ]}", `{apiGroups: [{{ .Values.groupName }}], verbs: [{{ if ne .Values.groupName "a" }}`+bug+`]}`, 1)}, "",
		},
		"no image from a ci file": {files{"values.yaml": "image: {tag: a}", "ci/a-values.yaml": "image: {tag: BUG}", "pod": `{{ .Values.image.tag }}`}, ""},
		"labels are no switch":    {files{"role": `{{ with .Values.labels }}{{ . }}` + bug}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := searched(t, test.chart.load(t), nil, search.Options{})
			if got != test.want && (!strings.HasSuffix(test.want, search.ProbePrefix) || !strings.HasPrefix(got, test.want)) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestUsersSteerTheSearch(t *testing.T) {
	c := files{"values.yaml": "a: {x: false}\nword: fine", "role": `{{ if .Values.a.x }}` + bug, "pod": `{{ .Values.word }}`}.load(t)
	for name, test := range map[string]struct {
		given   map[string]any
		options search.Options
		want    string
	}{
		"left alone": {want: "--set a.x=true"},
		"key is set": {given: map[string]any{"a": map[string]any{"x": false}}},
		"excluded":   {options: search.Options{Exclude: []string{"a"}}},
		"axis":       {options: search.Options{Exclude: []string{"a.x"}, Axes: []search.Axis{{Key: "word", Values: []any{"BUG"}}}}, want: "--set word=BUG"},
	} {
		if got, _ := searched(t, c, test.given, test.options); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSummaryTellsHowFarTheSearchGot(t *testing.T) {
	c := files{
		"values.yaml": "a: false\nb: false",
		"role":        `{{ if .Values.a }},a{{ if .Values.b }},b{{ end }}{{ end }}{{ if .Chart.Deprecated }},never{{ end }}`,
	}.load(t)
	for budget, want := range map[int]string{2: "2 true 1 2", 3: "3 false 2 1", 50: "3 false 2 1"} {
		_, s := searched(t, c, nil, search.Options{Budget: budget})
		if got := fmt.Sprint(s.Renders, s.CutShort, s.Reached, len(s.Unreached)); got != want {
			t.Errorf("budget %d: renders, cut short, reached and not reached are %s, want %s", budget, got, want)
		}
	}
}

func TestSearchIsTheSameOnAnyNumberOfCores(t *testing.T) {
	others, args := crowd()
	layout := files{"values.yaml": "l: false" + others, "role": strings.ReplaceAll(args, "on7", "LEFT"), "pod": `{{ randAlpha 4 }}` + strings.ReplaceAll(args, "on31", "RIGHT")}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var runs [2][]string
	for i, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		found, _ := searched(t, layout.load(t), nil, search.Options{Visit: func(flags string, rel release.Release) {
			runs[i] = append(runs[i], fmt.Sprint(flags, rel.Objects[0].Digest))
		}})
		if found != "--set switch31=true --set switch7=true" {
			t.Errorf("on %d cores: got %q", cores, found)
		}
	}
	if difference := cmp.Diff(runs[0], runs[1]); difference != "" {
		t.Error(difference)
	}
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	others, args := crowd()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := search.Search(ctx, files{"values.yaml": others, "role": args}.load(t), nil, markers, search.Options{Progress: func(int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRunawaySettingStopsTheSearch(t *testing.T) {
	c := files{"values.yaml": "a: false\nb: false", "role": `{{ if .Values.a }}{{ until 2000000000 }}{{ end }}{{ if .Values.b }}{{ seq 2000000000 }}{{ end }}`}.load(t)
	result, err := search.Search(t.Context(), c, nil, markers, search.Options{})
	if unread := result.Release.Unread; err != nil || len(unread) != 1 || !strings.Contains(unread[0].Cause, "stopped at --set a=true") {
		t.Errorf("got %v and the unread parts %v", err, unread)
	}
}
