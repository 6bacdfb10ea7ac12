//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/store"
)

const (
	platformReleases = 100
	// Each chart has this many workloads, with five objects each, and a CRD of this many fields.
	componentsInChart = 4
	fieldsInCRD       = 1_000

	mostForPlatform       = 20 * time.Second
	mostMemoryForPlatform = 1 << 30

	chartRepository = "https://charts.example.com"
)

const platformRoot = `{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: charts, namespace: flux-system}, spec: {url: "` +
	chartRepository + `"}}
`

const platformKustomization = `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: NAME, namespace: flux-system}
spec: {path: ./apps/NAME, targetNamespace: NAME, sourceRef: {kind: GitRepository, name: flux-system}, postBuild: {substitute: {VERB: list}}}
`

const platformRelease = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: NAME}
spec:
  chart: {spec: {chart: NAME, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts, namespace: flux-system}}}
  values: {verb: "${VERB}"}
`

// cachedChart is a chart of its own for each release, so that no work is shared.
func cachedChart(name string) fstest.MapFS {
	var fields strings.Builder
	for i := range fieldsInCRD {
		fmt.Fprintf(&fields, "            %s:\n              type: string\n              description: %s\n", nameOf("field", i), strings.Repeat("Words of a manual. ", 5))
	}
	files := tree{
		"Chart.yaml": "{apiVersion: v2, version: 1.0.0, name: " + name + "}", "values.yaml": "verb: watch",
		"templates/_helpers.tpl": `{{ define "name" }}{{ printf "%s-%s" .Release.Name .Chart.Name | trunc 40 }}{{ end }}`,
		"crds/widgets.yaml": strings.ReplaceAll(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.NAME.example.com}
spec:
  group: NAME.example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          properties:
`, "NAME", name) + fields.String(),
	}
	for i := range componentsInChart {
		files[fmt.Sprintf("templates/%d.yaml", i)] = strings.NewReplacer(
			"NAME", fmt.Sprintf(`{{ include "name" . }}-%d`, i), "SPACE", "{{ .Release.Namespace }}", "VERB", "{{ .Values.verb }}",
		).Replace(application)
	}
	chart := fstest.MapFS{}
	for file, text := range files {
		chart[file] = &fstest.MapFile{Data: []byte(text)}
	}
	return chart
}

// fluxPlatform fills the cache, and gives a repository that deploys all of it.
func fluxPlatform() (tree, error) {
	files := tree{".git/HEAD": "", "cluster/apps.yaml": platformRoot}
	for i := range platformReleases {
		name := nameOf("app", i)
		files["cluster/apps.yaml"] += strings.ReplaceAll(platformKustomization, "NAME", name)
		files["apps/"+name+"/release.yaml"] = strings.ReplaceAll(platformRelease, "NAME", name)
		files["apps/"+name+"/kustomization.yaml"] = "resources: [release.yaml]"
		if _, err := store.Put(release.Remote{URL: chartRepository, Chart: name, Version: "1.0.0"}, "1.0.0", cachedChart(name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func timePlatform(ctx context.Context, scratch string, runs int) error {
	if err := os.Setenv("SCOPECHECK_CACHE", filepath.Join(scratch, "cache")); err != nil {
		return err
	}
	files, err := fluxPlatform()
	if err != nil {
		return err
	}
	words, err := files.command(scratch)
	if err != nil {
		return err
	}
	// Releases that are not found would be fast too.
	report, err := exec.CommandContext(ctx, words[0], words[1:]...).Output()
	if all := fmt.Appendf(nil, "%d of %[1]d HelmReleases", platformReleases); err != nil || !bytes.Contains(report, all) {
		return errors.Join(err, fmt.Errorf("not all of the platform was checked:\n%.2000s", report))
	}
	costs, err := measure(ctx, runs, words)
	if err != nil {
		return err
	}
	took := costs[0]
	fmt.Println("\n| Platform | time | processor time | peak memory |\n| --- | --- | --- | --- |")
	fmt.Printf("| %d cached HelmReleases | %s | %s | %d MiB |\n", platformReleases, seconds(took.time), seconds(took.processor), took.memory>>20)
	if took.time > mostForPlatform || took.memory > mostMemoryForPlatform {
		return fmt.Errorf("the platform is over its bound of %s and %d MiB", mostForPlatform, mostMemoryForPlatform>>20)
	}
	return nil
}
