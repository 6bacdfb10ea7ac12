package argocd_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/argocd"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
)

var update = flag.Bool("update", false, "rewrite the want section of each archive")

// common is in every case's repository. The chart echo shows the values that it was given.
const common = `
-- repo/.git/config --
[remote "origin"]
	url = git@git.test:org/repo.git
-- repo/echo/Chart.yaml --
{apiVersion: v2, name: echo, version: 1.0.0}
-- repo/echo/templates/echo.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data: {values: {{ toJson .Values | quote }}}
`

// TestExpand expands repo/apps.yaml of each archive for its cluster.yaml, and compares the result with its want.
func TestExpand(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range archives {
		file, _ := filepath.Abs(name)
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			unpack(t, slices.Concat(txtar.Parse([]byte(common)).Files, archive.Files))
			got := summary(argocd.Expand(t.Context(), parse(t, "repo/apps.yaml"), deploy.Options{
				Target: chart.Options{Cluster: parse(t, "cluster.yaml")},
				Mappings: deploy.Mappings{
					{RepoURL: "https://git.test/org/mapped", Path: "mapped"},
					{Chart: "upstream", Path: "upstream"},
				},
			}))
			want := &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(file, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func unpack(t *testing.T, files []txtar.File) {
	t.Helper()
	tree, err := txtar.FS(&txtar.Archive{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

func parse(t *testing.T, file string) []manifest.Object {
	t.Helper()
	text, _ := os.ReadFile(file)
	objects, err := manifest.Parse(text, file)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func summary(platform deploy.Platform) string {
	var out strings.Builder
	line := func(parts ...any) { out.WriteString(strings.TrimSpace(fmt.Sprintln(parts...)) + "\n") }
	for _, rel := range platform.Releases {
		line("cluster", rel.Context.Cluster)
		for _, o := range rel.Objects {
			if o.Application != "" {
				line(o.Application+":", o.Kind(), o.Namespace(rel.Namespace)+"/"+o.Name(), manifest.Text(o.Body, "data", "values"))
			}
		}
		applications := rel.Context.Applications
		for _, name := range slices.Sorted(maps.Keys(applications)) {
			if assumed := manifest.List(applications, name, "assumed"); len(assumed) > 0 {
				line(name, "assumes", assumed)
			}
		}
		for _, declaration := range rel.Context.Declarations {
			for _, value := range manifest.List(declaration, "unreadValues") {
				line("no chart reads", manifest.Text(value, "key"))
			}
		}
		for _, part := range rel.Unread {
			line(map[bool]string{true: "not checked:", false: "error:"}[part.Expected], part.Cause)
		}
	}
	return out.String()
}
