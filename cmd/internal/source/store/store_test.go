package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/store"
)

type remote = release.Remote

var files = fstest.MapFS{"crds.yaml": {Data: []byte("a: 1\n")}}

func TestFindKnowsARemoteByAnySpelling(t *testing.T) {
	chart := remote{URL: "https://charts.example.com/stable", Chart: "bot", Version: "1.x"}
	artifact := remote{URL: "oci://registry.example.com:5000/charts", Chart: "bot", Version: "1.0.0"}
	repository := remote{URL: "https://git.example.com/team/bot.git", Version: "main"}
	file := remote{URL: "https://example.com/crds.yaml?ref=1", File: true}
	for name, test := range map[string]struct {
		put, asked remote
		found      bool
	}{
		"slash and password":   {chart, remote{URL: "https://me:pw@Charts.example.com/stable/", Chart: "bot", Version: "1.x"}, true},
		"another range":        {chart, remote{URL: chart.URL, Chart: "bot", Version: "*"}, false},
		"another chart":        {chart, remote{URL: chart.URL, Chart: "bat", Version: "1.x"}, false},
		"another port":         {chart, remote{URL: "https://charts.example.com:8443/stable", Chart: "bot", Version: "1.x"}, false},
		"without TLS":          {chart, remote{URL: "http://charts.example.com/stable", Chart: "bot", Version: "1.x"}, false},
		"a disguised host":     {chart, remote{URL: "https://other.example#@charts.example.com/stable", Chart: "bot", Version: "1.x"}, false},
		"a registry instead":   {chart, remote{URL: "oci://charts.example.com/stable", Chart: "bot", Version: "1.x"}, false},
		"as Argo CD writes it": {artifact, remote{URL: "registry.example.com:5000/charts", Chart: "bot", Version: "1.0.0"}, true},
		"as Flux writes it":    {artifact, remote{URL: "oci://registry.example.com:5000/charts/bot", Version: "1.0.0"}, true},
		"over ssh":             {repository, remote{URL: "git@git.example.com:team/bot", Version: "main"}, true},
		"another branch":       {repository, remote{URL: repository.URL, Version: "Main"}, false},
		"a file":               {file, file, true},
		"another query":        {file, remote{URL: "https://example.com/crds.yaml?ref=2", File: true}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("SCOPECHECK_CACHE", t.TempDir())
			put, err := store.Put(test.put, "1.0.0", files)
			if err != nil {
				t.Fatal(err)
			}
			if got, found := store.Find(test.asked); found != test.found || (found && got != put) {
				t.Errorf("got %v, %t; want %t", got, found, test.found)
			}
		})
	}
}

func TestNamesStayInsideTheCache(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("SCOPECHECK_CACHE", cache)
	put, err := store.Put(remote{URL: "https://example.com/../..", Chart: "../..", Version: "../../x"}, "../../../y", files)
	if err != nil || strings.Count(strings.TrimPrefix(put.Path, cache), string(filepath.Separator)) != 3 {
		t.Fatalf("kept at %s: %v", put.Path, err)
	}
	if root := safefs.Around(put.Path).Root; root != put.Path {
		t.Errorf("paths in the copy may reach all of %s", root)
	}
}

func TestAFailedFillLeavesTheEarlierCopy(t *testing.T) {
	t.Setenv("SCOPECHECK_CACHE", t.TempDir())
	branch := remote{URL: "https://git.example.com/bot", Version: "main"}
	earlier, _ := store.Put(branch, "one", files)
	_, err := store.Keep(branch, store.Revision{ID: "two"}, func(folder string) error {
		return errors.Join(os.CopyFS(folder, files), errors.New("cut off"))
	})
	if got, _ := store.Find(branch); err == nil || got != earlier || got.Version != "one" {
		t.Errorf("got %v and %v, want %v and an error", got, err, earlier)
	}
}

func TestConcurrentRunsAgree(t *testing.T) {
	t.Setenv("SCOPECHECK_CACHE", t.TempDir())
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			put, err := store.Put(remote{URL: "https://git.example.com/bot"}, "one", files)
			if _, readErr := os.ReadFile(filepath.Join(put.Path, "crds.yaml")); err != nil || readErr != nil {
				t.Error(err, readErr)
			}
		})
	}
	runs.Wait()
}

func TestAbsentNamesTheCommandAndNoPassword(t *testing.T) {
	wanted := remote{URL: "https://me:hunter2@charts.example.com/stable?token=x", Chart: "bot", Version: "1.x"}
	got := store.Absent("app.yaml", wanted)
	want := "app.yaml: the chart bot 1.x of charts.example.com/stable is not fetched; run `scopecheck fetch` on the same paths first"
	if got.String() != want || *got.Wanted != wanted || !got.Expected {
		t.Errorf("got %s (%+v)", got, got.Wanted)
	}
}
