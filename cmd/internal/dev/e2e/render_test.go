//go:build e2e

package e2e_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart"
)

var helms = map[string]chart.HelmVersion{"helm": chart.Helm3, "helm4": chart.Helm4}

// TestChartsRenderAsInBothHelms also takes the charts in SCOPECHECK_CHARTS, a list of folders or patterns.
// It renders each with its defaults, its ci values, and some of its switches turned on.
func TestChartsRenderAsInBothHelms(t *testing.T) {
	patterns := append(strings.Fields(os.Getenv("SCOPECHECK_CHARTS")), inProject("cmd/internal/dev/e2e/testdata/features"), inProject("testdata/charts/*"))
	for _, pattern := range patterns {
		folders, err := filepath.Glob(pattern)
		must(t, err)
		for _, folder := range folders {
			for helm := range helms {
				t.Run(filepath.Base(folder)+"/"+helm, func(t *testing.T) {
					t.Parallel()
					for _, values := range valuesFor(t, folder) {
						compareWithHelm(t, helm, folder, values)
					}
				})
			}
		}
	}
}

func TestTemplateLanguageIsThatOfBothHelms(t *testing.T) {
	t.Parallel()
	folder, testdata := t.TempDir(), inProject("cmd/internal/source/chart/testdata")
	must(t, os.CopyFS(folder, os.DirFS(filepath.Join(testdata, "language"))))
	for sample := range strings.Lines(readText(t, filepath.Join(testdata, "samples.txt"))) {
		writeFiles(t, folder, map[string]string{"templates/a.yaml": `{{ define "sample" }}` + strings.TrimPrefix(sample, "!") + `{{ end }}` +
			`{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {text: {{ include "sample" . | toJson }}}}`})
		// A define cannot hold another.
		if !strings.Contains(sample, "{{ block") {
			t.Run(strings.TrimSpace(sample), func(t *testing.T) {
				compareWithHelm(t, "helm", folder, "")
				compareWithHelm(t, "helm4", folder, "")
			})
		}
	}
}

func TestCapabilitiesAreThoseOfARealCluster(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	writeFiles(t, folder, map[string]string{
		"Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
		"templates/a.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: " +
			`{apis: "{{ sortAlpha .Capabilities.APIVersions | join " " }}"}}`,
	})
	apisIn := func(stream string) []string {
		return strings.Fields(manifest.Text(parseObjects(t, stream)[0].Body, "data", "apis"))
	}
	for _, version := range []string{"1.34", "1.32"} {
		server := cluster.New(t, cluster.Options{NoControllers: true, APIServerFlags: []string{"--emulated-version=" + version}})
		_, err := server.Kubectl(t.Context(), definesWidgets, "create", "--filename=-")
		must(t, err)
		_, err = server.Kubectl(t.Context(), definesWidgets, "wait", "--for=condition=Established", "--filename=-")
		must(t, err)
		ours := invocation{stdin: definesWidgets}.succeed(t, driver(t), "render", folder, "--kube-version", version, "--cluster", "-")
		for helm := range helms {
			theirs := invocation{env: []string{"HOME=" + t.TempDir()}}.succeed(t, helm, "install", "rel", folder, "--dry-run=server", "--kubeconfig", server.Kubeconfig)
			if difference := cmp.Diff(apisIn(theirs), apisIn(ours)); difference != "" {
				t.Errorf("Kubernetes %s (-%s +ours):\n%s", version, helm, difference)
			}
		}
	}
}

func TestChartsRenderAsTheyInstallAndUpgrade(t *testing.T) {
	t.Parallel()
	folder, server := inProject("cmd/internal/dev/e2e/testdata/features"), cluster.New(t, cluster.Options{NoControllers: true})
	for helm, version := range helms {
		deploy := func(words ...string) map[string]string {
			var deployed struct {
				Manifest string
				Hooks    []struct{ Manifest string }
			}
			words = append(words, "rel", folder, "--namespace", helm, "--kubeconfig", server.Kubeconfig, "--output=json")
			must(t, json.Unmarshal([]byte(invocation{env: []string{"HOME=" + t.TempDir()}}.succeed(t, helm, words...)), &deployed))
			for _, hook := range deployed.Hooks {
				deployed.Manifest += "\n---\n" + hook.Manifest + "\n"
			}
			return leavesOf(parseObjects(t, deployed.Manifest))
		}
		render := func(flags ...string) map[string]string {
			flags = append(flags, "--release-name=rel", "--namespace", helm, "--helm-version", version.String())
			objects := parseObjects(t, invocation{}.succeed(t, driver(t), append([]string{"render", folder}, flags...)...))
			return leavesOf(slices.DeleteFunc(objects, func(object manifest.Object) bool { return object.Kind() == "CustomResourceDefinition" }))
		}
		if difference := cmp.Diff(deploy("install", "--dry-run=server"), render()); difference != "" {
			t.Errorf("install (-%s +ours):\n%s", helm, difference)
		}
		deploy("install", "--create-namespace", "--no-hooks")
		if difference := cmp.Diff(deploy("upgrade", "--dry-run=server"), render("--is-upgrade")); difference != "" {
			t.Errorf("upgrade (-%s +ours):\n%s", helm, difference)
		}
	}
}

// valuesFor gives the texts of some values files.
func valuesFor(t *testing.T, folder string) []string {
	t.Helper()
	const examples, files = 3, 2
	loaded, err := chart.Load(folder, chart.Options{})
	must(t, err)
	if len(loaded.Absent()) > 0 || loaded.IsLibrary() {
		t.Skip("Helm cannot install it as it is")
	}
	texts := []string{""}
	for _, example := range loaded.Examples()[:min(len(loaded.Examples()), examples)] {
		texts = append(texts, string(example))
	}
	rendering, _ := loaded.Trace(t.Context(), nil)
	switched, count := make([]map[string]any, files), 0
	for _, output := range rendering.Outputs {
		for _, use := range output.Trace.Uses {
			if path := chart.PathOf(use.Key); path.In(rendering.Values) == false {
				switched[count%files] = chart.Overlay(switched[count%files], path.Holding(true))
				count++
			}
		}
	}
	for _, values := range switched[:min(count, files)] {
		text, err := json.Marshal(values)
		must(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

// compareWithHelm wants the same objects, or a refusal from both. It passes over what Helm itself
// writes differently each time. Each side is told of the APIs that only the other assumes.
func compareWithHelm(t *testing.T, helm, folder, values string) {
	t.Helper()
	ours, err := renderOurs(t, helms[helm], folder, values)
	run := func() outcome {
		return invocation{stdin: values, env: []string{"KUBECONFIG=" + os.DevNull}}.run(t, helm, "template", "rel", folder, "--namespace=demo", "--include-crds",
			"--values=-", "--kube-version="+chart.DefaultKubeVersion, "--api-versions="+strings.Join(append(kinds.Served(34), chart.ServedBy(crdsOf(ours))...), ","))
	}
	theirs := run()
	if err != nil || theirs.status != 0 {
		if err == nil || theirs.status == 0 {
			t.Errorf("with %.200q, %s says %.500q, and we say %v", values, helm, theirs.stderr, err)
		}
		return
	}
	want, got := leavesOf(parseObjects(t, theirs.stdout)), leavesOf(ours)
	if maps.Equal(want, got) {
		return
	}
	again := leavesOf(parseObjects(t, run().stdout))
	var differences []string
	for place, leaf := range want {
		if again[place] == leaf && got[place] != leaf {
			differences = append(differences, fmt.Sprintf("%s: %.600s", place, cmp.Diff(leaf, got[place])))
		}
	}
	if slices.Sort(differences); len(differences) > 0 || len(want) != len(got) {
		t.Errorf("with %.200q, %s has %d fields and we have %d (-%[2]s +ours):\n%[5]s", values, helm, len(want), len(got),
			strings.Join(differences[:min(len(differences), 3)], "\n"))
	}
}

func renderOurs(t *testing.T, version chart.HelmVersion, folder, text string) ([]manifest.Object, error) {
	t.Helper()
	loaded, err := chart.Load(folder, chart.Options{ReleaseName: "rel", Namespace: "demo", HelmVersion: version, APIVersions: chartutil.DefaultVersionSet})
	if err != nil {
		return nil, err
	}
	values, err := version.ParseValues([]byte(text))
	if err != nil {
		return nil, err
	}
	rendered, err := loaded.Render(t.Context(), values)
	if err == nil && len(rendered.Unread) > 0 && !rendered.Unread[0].Expected {
		return nil, fmt.Errorf("left out: %s", rendered.Unread[0])
	}
	return rendered.Objects, err
}

func crdsOf(objects []manifest.Object) []manifest.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object manifest.Object) bool { return strings.Contains(object.File, "/templates/") })
}

// leavesOf gives every field of the objects by its place.
func leavesOf(objects []manifest.Object) map[string]string {
	leaves := map[string]string{}
	var add func(place string, content any)
	add = func(place string, content any) {
		table, _ := content.(map[string]any)
		list, _ := content.([]any)
		for key, entry := range table {
			add(place+"."+key, entry)
		}
		for i, element := range list {
			add(fmt.Sprint(place, ".", i), element)
		}
		if len(table)+len(list) == 0 {
			leaves[place] = fmt.Sprintf("%#v", content)
		}
	}
	for _, object := range objects {
		add(object.Kind()+" "+object.Namespace("")+"/"+object.Name()+" ", object.Body)
	}
	return leaves
}
