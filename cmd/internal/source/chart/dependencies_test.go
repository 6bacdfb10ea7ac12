package chart

import (
	"strings"
	"testing"
	"testing/fstest"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

func TestFetchedDependenciesFollowTheLock(t *testing.T) {
	const url = "https://charts.example.com"
	t.Setenv("SCOPECHECK_CACHE", t.TempDir())
	for asked, version := range map[string]string{"1.x": "1.9.0", "1.2.0": "1.2.0", "2.0.0": "2.0.0"} {
		_, err := store.Put(release.Remote{URL: url, Chart: "db", Version: asked}, version, fstest.MapFS{
			"Chart.yaml":       {Data: []byte("{apiVersion: v2, name: db, version: " + version + "}")},
			"templates/a.yaml": {Data: []byte(configMap("{{ .Chart.Name }}-{{ .Chart.Version }}"))},
		})
		must(t, err)
	}
	list := func(entries ...string) string {
		return "dependencies: [{name: db, repository: '" + url + "', " + strings.Join(entries, "}, {name: db, repository: '"+url+"', ") + "}]"
	}
	for name, test := range map[string]struct{ declared, lock, want string }{
		"locked":         {list("version: 1.x"), list("version: 1.2.0"), "db-1.2.0"},
		"no lock":        {list("version: 1.x"), "", "db-1.9.0"},
		"outdated lock":  {list("version: 2.0.0"), list("version: 1.2.0"), "db-2.0.0"},
		"named in Helm":  {"dependencies: [{name: db, version: 1.x, repository: 'alias:ours'}]", list("version: 1.2.0"), "db-1.2.0"},
		"two of a chart": {list("version: 1.x, alias: a", "version: 2.x, alias: b"), list("version: 1.2.0", "version: 2.0.0"), "a-1.2.0 b-2.0.0"},
	} {
		if got := namesIn(t, tree{"Chart.yaml": chartYAML("app", test.declared), "Chart.lock": test.lock}.load(t, Options{})); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}

	rendered, err := tree{"Chart.yaml": chartYAML("app", list("version: 1.x")), "Chart.lock": list("version: 1.3.0")}.load(t, Options{}).Render(t.Context(), nil)
	must(t, err)
	if got := rendered.Unread; len(got) != 1 || got[0].Expected || got[0].Wanted.Version != "1.3.0" || !strings.Contains(got[0].Cause, "scopecheck fetch") {
		t.Errorf("a locked version that was not fetched: got %v", got)
	}
}
