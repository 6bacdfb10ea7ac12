package search_test

import (
	"testing"

	"scopecheck/cmd/internal/search"
)

func TestSearchTriesBothAnswersOfTheDeployer(t *testing.T) {
	has := func(api string) string { return `(.Capabilities.APIVersions.Has "` + api + `")` }
	for name, test := range map[string]struct {
		chart   files
		exclude []string
		want    string
	}{
		"upgrade":         {chart: files{"pod": `{{ if .Release.IsUpgrade }}` + bug}, want: "--is-upgrade"},
		"not an install":  {chart: files{"role": `{{ if not .Release.IsInstall }}` + bug}, want: "--is-upgrade"},
		"later revision":  {chart: files{"pod": `{{ if gt .Release.Revision 1 }}` + bug}, want: "--is-upgrade"},
		"excluded":        {chart: files{"pod": `{{ if .Release.IsUpgrade }}` + bug}, exclude: []string{"--is-upgrade"}},
		"add-on":          {chart: files{"role": `{{ if ` + has("example.com/v1") + ` }}` + bug}, want: "--api-versions example.com/v1"},
		"removed API":     {chart: files{"role": `{{ if ` + has("policy/v1beta1") + ` }}` + bug}},
		"no API's name":   {chart: files{"role": `{{ if ` + has("example.com") + ` }}` + bug}},
		"half an add-on":  {chart: files{"role": `{{ if ` + has("a.io/v1") + ` }}{{ if not ` + has("a.io/v1/Widget") + ` }}` + bug + `{{ end }}`}},
		"half a platform": {chart: files{"role": `{{ if ne ` + has("route.openshift.io/v1") + " " + has("security.openshift.io/v1") + ` }}` + bug}},
		"above a switch": {
			chart: files{"values.yaml": "x: false", "pod": `{{ if and .Release.IsUpgrade .Values.x }}` + bug}, want: "--is-upgrade --set x=true",
		},
		"below a switch": {
			chart: files{"values.yaml": "x: false", "role": `{{ if and .Values.x ` + has("a.io/v1/Widget") + ` }}` + bug},
			want:  "--api-versions a.io/v1/Widget --set x=true",
		},
		"pair": {
			chart: files{"role": `{{ if ` + has("a.io/v1") + ` }}LEFT{{ end }}`, "pod": `{{ if .Release.IsUpgrade }}RIGHT{{ end }}`},
			want:  "--api-versions a.io/v1 --is-upgrade",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := searched(t, test.chart.load(t), nil, search.Options{Exclude: test.exclude}); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
