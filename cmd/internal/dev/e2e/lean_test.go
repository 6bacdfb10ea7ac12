//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/policy/library"
)

// leanPolicy writes policy/ and template.yaml without the catalogue entries that no case runs, and gives their folder.
// A host compiles its policy again for every case, and those entries would be most of the time.
func leanPolicy(t *testing.T, cases []fixture.Case) string {
	t.Helper()
	modules, err := library.Read(os.DirFS(inProject("policy")))
	must(t, err)
	whole, err := (&library.Library{}).With(modules...)
	must(t, err)

	var texts strings.Builder
	for _, c := range cases {
		texts.WriteString(readText(t, c.Path))
	}
	// These make up the containers of an operator's pods, images included.
	for _, module := range whole.Closure("lib.scopecheck.k8s.operated") {
		texts.WriteString(module.Source)
	}
	wanted := slices.DeleteFunc(whole.Packages(), func(name string) bool { return strings.HasPrefix(name, library.ProgramsPackage) })
	for _, program := range whole.Programs() {
		if program.OccursIn(texts.String()) {
			wanted = append(wanted, program.Module.Package)
		}
	}
	files, kept := map[string]string{}, map[string]bool{}
	for _, module := range whole.Closure(wanted...) {
		files["policy/"+module.Path], kept[module.Package] = module.Source, true
	}

	template := parseObjects(t, readText(t, filepath.Join(freshBundle(t), "gatekeeper", "template.yaml")))[0]
	source := manifest.Table(manifest.List(manifest.List(template.Body, "spec", "targets")[0], "code")[0], "source")
	source["libs"] = slices.DeleteFunc(manifest.List(source, "libs"), func(lib any) bool {
		return !kept[library.NewModule("", manifest.Text(lib)).Package]
	})
	files["template.yaml"] = asStream(t, template)

	dir := t.TempDir()
	writeFiles(t, dir, files)
	return dir
}
