package flux_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"scopecheck/cmd/internal/source"
)

// shorthand keeps the archives readable.
var shorthand = strings.NewReplacer(
	"KUSTOMIZATION", "apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization",
	"RELEASE", "apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease",
	"SOURCE", "apiVersion: source.toolkit.fluxcd.io/v1",
	"CONFIGMAP", "apiVersion: v1, kind: ConfigMap",
	"HERE", "sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}",
)

// Every repository has a chart that shows its release's name and its values.
const common = `
-- .git/config --
[remote "origin"]
	url = https://git.test/fleet.git
-- .charts/echo/Chart.yaml --
{apiVersion: v2, name: echo, version: 1.0.0}
-- .charts/echo/templates/a.yaml --
{CONFIGMAP, metadata: {name: {{ .Release.Name }}}, data: {{ toJson .Values }}}
`

// Each archive is a repository, whose file "want" lists what its clusters get, and what is left out.
func TestARepositoryGivesWhatFluxWouldApply(t *testing.T) {
	t.Setenv("SCOPECHECK_CACHE", t.TempDir())
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			unpack(t, name)
			inputs, err := source.Load(t.Context(), []string{"."}, source.Options{})
			if err != nil {
				t.Fatal(err)
			}
			want, _ := os.ReadFile("want")
			if diff := cmp.Diff(string(want), listed(inputs)); diff != "" {
				t.Errorf("-want +got:\n%s\ngot:\n%s", diff, listed(inputs))
			}
		})
	}
}

func unpack(t *testing.T, name string) {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte(shorthand.Replace(string(text)+common))), "."); err != nil {
		t.Fatal(err)
	}
}

func listed(inputs []source.Input) string {
	var lines []string
	for _, input := range inputs {
		if input.Err != nil {
			lines = append(lines, "error: "+input.Err.Error())
		}
		for _, part := range input.Release.Unread {
			lines = append(lines, map[bool]string{true: "skipped: ", false: "fault: "}[part.Expected]+part.Cause)
		}
		for _, object := range input.Release.Objects {
			if account, acts := object.Facts["account"]; acts {
				lines = append(lines, fmt.Sprintf("%s %s acts as %s", object.Kind(), object.Name(), account))
			}
			if object.Kind() == "ConfigMap" {
				data, _ := json.Marshal(object.Body["data"])
				lines = append(lines, fmt.Sprintf("%s: %s/%s %s", object.Application, object.Namespace(""), object.Name(), data))
			}
		}
	}
	slices.Sort(lines)
	return filepath.ToSlash(strings.Join(lines, "\n")) + "\n"
}
