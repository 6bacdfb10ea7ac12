package chart

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scopecheck/cmd/internal/dev/fixture"
)

const languageValues = `
text: hello
empty: ""
number: 3
"on": true
"off": false
nothing: null
list: [a, b, null, {k: v}]
words: [b, a]
table: {a: 1, b: {c: deep}, "x.y": dotted}
other: {b: {d: more}}
hollow: {}
snippet: '{{ .Release.Name }}-{{ include "name" . }}'
`

const languageHelpers = `
{{- define "name" -}} {{ .Chart.Name }} {{- end }}
{{- define "echo" }}{{ . }}{{ end }}
{{- define "countdown" }}{{ if gt . 0 }}{{ . }}{{ include "countdown" (sub . 1 | int) }}{{ end }}{{ end }}`

// languageSamples are templates that helm renders. Those after "!" it refuses.
const languageSamples = `
{{ .Values.text }} {{ .Values.number }} {{ .Values.nothing }} {{ .Values.absent }} {{ .Values.list }} {{ .Values.table }}
{{ (.Values.absent).a.b }} {{ $x := .Values.absent }}{{ $x.a }}
!{{ .Values.absent.a }}
!{{ .Values.text.a }}
!{{ range .Values.list }}{{ .k }}{{ end }}
{{ 1 }} {{ 1.0 }} {{ 1e3 }} {{ 0x1e }} {{ 'a' }} {{ -2 }} {{ typeOf 1.0 }} {{ true }} {{ print nil }}
!{{ nil }}
!{{ 1 2 }}
{{ and 1 0 (fail "no") }} {{ or "" .Values.text (fail "no") }} {{ 0 | or "" }} {{ not .Values.hollow }}
{{ eq .Values.text "x" "hello" }} {{ ne .Values.absent "x" }} {{ eq .Values.nothing nil }} {{ eq .Values.on true }} {{ eq .Values.table nil }}
!{{ eq .Values.number 3 }}
!{{ eq .Values.table .Values.table }}
{{ lt 1 2 }} {{ ge .Values.number 3.0 }} {{ le "a" "B" }} {{ gt (int .Values.number) (add 1 1) }}
!{{ gt .Values.absent 1 }}
{{ index .Values "table" "x.y" }} {{ index .Values.list 3 "k" }} {{ index .Values.table "no" }} {{ len .Values.list }} {{ index "ab" 1 }}
!{{ index .Values.list 9 }}
!{{ index .Values.absent "a" }}
!{{ len .Values.absent }}
{{ range $k, $v := .Values.table }}{{ $k }}={{ $v }},{{ end }} {{ range .Values.hollow }}x{{ else }}none{{ end }} {{ range 3 }}{{ . }}{{ end }}
{{ range $i := until 6 }}{{ if eq $i 1 }}{{ continue }}{{ end }}{{ with eq $i 4 }}{{ break }}{{ end }}{{ $i }}{{ end }}
{{ $n := 0 }}{{ range .Values.words }}{{ $n = add1 $n }}{{ $n := 9 }}{{ end }}{{ $n }} {{ range $n = .Values.words }}{{ end }}{{ $n }}
{{ range $k, $v := split "/" "a/b" }}{{ $k }}{{ $v }}{{ end }} {{ (split "/" "a/b")._1 }} [{{ (split "/" "a")._5 }}]
!{{ range .Values.text }}{{ end }}
{{ with .Values.empty }}a{{ else with .Values.text }}{{ . }}{{ $.Values.number }}{{ end }} {{ if $x := 0 }}{{ else }}{{ $x }}{{ end }}
{{ template "echo" .Values.text }} {{ template "echo" }} {{ include "echo" nil | len }} {{ include "countdown" 3 }} {{ block "own" . }}b{{ end }}
!{{ include "unknown" . }}
{{ tpl .Values.snippet . }} {{ tpl "plain" . }} [{{ tpl "" . }}] {{ tpl "{{ define \"name\" }}inner{{ end }}{{ include \"name\" . }}" . }} {{ include "name" . }}
!{{ tpl .Values.absent . }}
{{ .Release | toJson }} {{ .Template.Name }} {{ .Template.BasePath }} {{ .Chart.AppVersion }} {{ .Chart.IsRoot }} {{ .Chart | toJson }}
{{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.GitVersion }} {{ toString .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "apps/v1" }}
{{ .Files.Get "files/a.txt" }} {{ .Files.Lines "files/a.txt" }} {{ (.Files.Glob "files/*").AsConfig }} {{ (.Files.Glob "**.txt").AsSecrets }} {{ range $p, $_ := .Files }}{{ $p }}{{ end }}
{{ dig "table" "b" "c" "none" .Values.AsMap }} {{ get .Values.table "no" | quote }} {{ hasKey .Values "nothing" }} {{ hasKey (.Values.absent) "a" }} {{ typeOf .Values }}
!{{ dig "table" "none" .Values }}
!{{ hasKey .Values.absent "a" }}
!{{ upper .Values.number }}
!{{ trunc .Values.number "abcdef" }}
!{{ upper }}
{{ toYaml .Values }} {{ toYamlPretty .Values.list }} {{ toToml .Values.other }} {{ toJson .Values.list }} {{ toYaml 1 }} {{ toYaml 1.5 }} {{ toYaml "1" }}
{{ fromYaml "a: [1]" }} {{ fromYaml "- a" | keys }} {{ fromYamlArray "- a" }} {{ fromJson "{" | keys }} {{ fromJsonArray "[1]" }} {{ fromToml "a = 1" }}
{{ dict "a" 1 2 3 "odd" }} {{ $c := deepCopy .Values.table }}{{ $_ := set $c.b "c" 1 }}{{ .Values.table.b.c }} {{ merge (dict) .Values.table .Values.other }} {{ .Values.table }}
{{ $_ := set $ "root" $ }}{{ $_ := set $ "root" $ }}{{ $_ := set .Values "l" (list $) }}{{ .root.root.Values.text }} {{ include "name" .root }} {{ empty .Values.l }}
{{ printf "%5s|%d|%v|%q" "a" 1 .Values.list .Values.text }} {{ default "d" .Values.empty }} {{ ternary 1 2 .Values.off }} {{ round 1.55 1 }} {{ urlquery "a b" }}
{{ semverCompare ">=1.20" .Capabilities.KubeVersion.Version }} {{ (semver "1.2.3").Minor }} {{ lookup "v1" "Secret" "a" "b" }} {{ required "m" .Values.off }} [{{ getHostByName "localhost" }}]
!{{ required "m" .Values.empty }}
!{{ env "HOME" }}
`

func TestTemplateLanguageAgreesWithHelm(t *testing.T) {
	for sample := range strings.Lines(strings.TrimSpace(languageSamples)) {
		text, refused := strings.CutPrefix(sample, "!")
		c := tree{
			"values.yaml": languageValues, "files/a.txt": "one\ntwo\n",
			"templates/_helpers.tpl": languageHelpers, "templates/NOTES.txt": text,
		}.load(t, Options{})
		if _, err := c.Trace(t.Context(), nil); (err != nil) != refused {
			t.Errorf("%s: got %s", sample, errorText(err))
		}
		if difference := differenceFromHelm(t, c, nil); difference != "" {
			t.Errorf("%s (-helm +ours):\n%s", sample, difference)
		}
	}
}

// shortcutChart reads its values in every way that the reuse of outputs must see, and changes them between files.
var shortcutChart = tree{
	"Chart.yaml": chartYAML("app", "dependencies:",
		"- {name: sub, version: 1.0.0, condition: 'sub.a,global.a', import-values: [{child: b, parent: c}]}",
		"- {name: sub, version: 1.0.0, alias: b, tags: [a]}"),
	"values.yaml":                    "a: {a: true, b: {c: x}, c: null}\nsub: {c: parent}\nglobal: {b: {a: top}}",
	"charts/sub/Chart.yaml":          chartYAML("sub"),
	"charts/sub/values.yaml":         "b: {a: own}\nc: own\nglobal: {b: {c: sub}, c: sub}",
	"charts/sub/templates/_h.tpl":    `{{ define "who" }}sub{{ end }}{{ define "pass" }}{{ (.root.Values.a).b }}{{ end }}`,
	"charts/sub/templates/NOTES.txt": `{{ include "who" . }} {{ .Chart.Name }} {{ toJson .Values }}`,
	"templates/_h.tpl":               `{{ define "who" }}parent{{ end }}`,
	"templates/a-NOTES.txt":          `{{ toJson .Values }} {{ keys .Subcharts | sortAlpha }}`,
	"templates/b-NOTES.txt":          `{{ with .Values.a }}{{ if kindIs "map" . }}{{ hasKey . "c" }} {{ get . "a" }}{{ end }}{{ end }} {{ $.shared }}`,
	"templates/c-NOTES.txt":          `{{ if and .Subcharts.sub (kindIs "map" .Values.a) }}{{ include "pass" (dict "root" $) }} {{ .Subcharts.sub.Values.c }}{{ end }}`,
	"templates/d-NOTES.txt":          `{{ $l := list .Values.c (dict "k" .Values.a) }}{{ toYaml $l }} {{ range $k, $_ := .Values.global }}{{ $k }}{{ end }}`,
	"templates/e-NOTES.txt":          `{{ if and (kindIs "map" .Values.a) (kindIs "map" .Values.c) }}{{ $_ := merge (dict) .Values.a .Values.c }}{{ end }}`,
	"templates/f-NOTES.txt":          `{{ if kindIs "map" .Values.c }}{{ $_ := set .Values.c "b" (toJson .Values.a) }}{{ $_ := set $ "shared" 1 }}{{ end }}`,
	"templates/g-NOTES.txt":          `{{ $d := .Values.c | default (dict "k" .Values.a) }}{{ toJson $d }} {{ empty .Values.a }}`,
}

func drawValues(t *rapid.T, names []string, depth int) map[string]any {
	values := map[string]any{}
	for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 2).Draw(t, "names") {
		values[name] = rapid.SampledFrom([]any{true, false, nil, "text", 2.0, []any{"x"}}).Draw(t, name)
		if depth > 0 && rapid.IntRange(0, 3).Draw(t, "nest") > 0 {
			values[name] = drawValues(t, []string{"a", "b", "c", "global"}[:depth+1], depth-1)
		}
	}
	return values
}

func TestShortcutsRenderAsHelmDoes(t *testing.T) {
	c := shortcutChart.load(t, Options{})
	fixture.Property(t, func(r *rapid.T) {
		for range 5 {
			values := drawValues(r, []string{"a", "b", "c", "sub", "global", "tags"}, 3)
			if difference := differenceFromHelm(t, c, values); difference != "" {
				r.Fatalf("with %v (-helm +ours):\n%s", values, difference)
			}
		}
	})
}

func TestOnlyTemplatesThatReadAChangeRunAgain(t *testing.T) {
	c := tree{
		"values.yaml":      "names: {a: a, b: b}",
		"templates/a.yaml": configMap("{{ .Values.names.a }}"),
		"templates/b.yaml": configMap("{{ .Values.names.b }}"),
	}.load(t, Options{})
	before, err := c.Trace(t.Context(), nil)
	must(t, err)
	after, err := c.Trace(t.Context(), Path{"names", "b"}.Holding("changed"))
	must(t, err)
	if got := fmt.Sprint(before.Outputs[0] == after.Outputs[0], before.Outputs[1] == after.Outputs[1]); got != "true false" {
		t.Errorf("outputs reused: %s, want true false", got)
	}
}

func TestChanceAndTimeAreFixed(t *testing.T) {
	files := tree{"templates/NOTES.txt": `{{ randAlphaNum 8 }} {{ randAlphaNum 8 }} {{ uuidv4 }} {{ shuffle "abcdefgh" }} {{ randInt 1 999 }}
{{ now | date "2006-01-02 15:04:05.000" }} {{ $ca := genCA "ca" 1 }}{{ (genSignedCert "x" nil (list "x") 1 $ca).Cert }} {{ htpasswd "u" "p" }}
{{ keys (dict "a" 1 "b" 2 "c" 3 "d" 4 "e" 5) }} {{ encryptAES "k" "text" | decryptAES "k" }} {{ randBytes 4 }} {{ genPrivateKey "rsa" }}`}
	var texts [2]string
	for i := range texts {
		rendering, err := files.load(t, Options{}).Trace(t.Context(), nil)
		must(t, err)
		texts[i] = rendering.Outputs[0].text
	}
	if words := strings.Fields(texts[0]); texts[0] != texts[1] || words[0] == words[1] || len(words[0]) != 8 {
		t.Errorf("want one text twice, starting with two different words of 8 letters; got\n%s\n%s", texts[0], texts[1])
	}
}
