package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"scopecheck/cmd/internal/dev/fixture"
)

// Each line of samples.txt is a template for the chart in testdata/language. Helm 3 refuses those after "!".
// The end-to-end tests put the same lines to Helm 4.
func TestTemplateLanguageAgreesWithHelm(t *testing.T) {
	samples, err := os.ReadFile("testdata/samples.txt")
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/language")))
	for sample := range strings.Lines(string(samples)) {
		text, refused := strings.CutPrefix(sample, "!")
		must(t, os.WriteFile(filepath.Join(folder, "templates", "NOTES.txt"), []byte(text), 0o600))
		c, err := Load(folder, Options{})
		must(t, err)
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

// The pinned Helm 4 is older than these functions, so the results are those that its source gives.
func TestDurations(t *testing.T) {
	c := tree{"templates/NOTES.txt": `{{ mustToDuration " 90m" }} {{ mustToDuration 1.5 }} {{ durationSeconds "2" }} {{ durationMinutes 90 }} ` +
		`{{ durationDays "36h" }} {{ durationWeeks "168h" }} {{ durationMilliseconds (mustToDuration "1s") }} {{ durationHours "soon" }} ` +
		`{{ durationRoundTo "100s" "1m" }} {{ durationTruncateTo "100s" 60 }} {{ durationRoundTo "100s" nil }} {{ durationSeconds 1e30 }}`,
	}.load(t, Options{HelmVersion: Helm4})
	rendering, err := c.Trace(t.Context(), nil)
	must(t, err)
	if got, want := rendering.Outputs[0].text, "1h30m0s 1.5s 2 1.5 1.5 1 1000 0 2m0s 1m0s 1m40s 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err = tree{"templates/NOTES.txt": `{{ mustToDuration true }}`}.load(t, Options{HelmVersion: Helm4}).Trace(t.Context(), nil)
	wantError(t, err, "the bool is no duration")
}
