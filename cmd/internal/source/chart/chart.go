// Package chart loads Helm charts and renders them as helm template does.
package chart

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"scopecheck/cmd/internal/manifest"
	"scopecheck/cmd/internal/release"
)

// What helm template assumes, and the Kubernetes version that scopecheck assumes.
const (
	DefaultReleaseName = "release-name"
	DefaultNamespace   = "default"
	DefaultKubeVersion = "1.34.0"
)

// Options say where a chart is installed. Empty fields take the defaults.
type Options struct {
	ReleaseName, Namespace, KubeVersion string
	APIVersions                         []string
	// Cluster answers the templates' lookups.
	Cluster []manifest.Object
}

// Chart is a loaded chart. It is safe for concurrent use.
type Chart struct {
	path    string
	options Options
	files   []*loader.BufferedFile
}

// Load reads a chart from a folder or a .tgz archive.
func Load(chartPath string, options Options) (*Chart, error) {
	options.ReleaseName = cmp.Or(options.ReleaseName, DefaultReleaseName)
	options.Namespace = cmp.Or(options.Namespace, DefaultNamespace)
	options.KubeVersion = cmp.Or(options.KubeVersion, DefaultKubeVersion)
	files, err := collectFiles(chartPath)
	if err != nil {
		return nil, err
	}
	c := &Chart{path: chartPath, options: options, files: files}
	if _, err := c.load(); err != nil {
		return nil, fmt.Errorf("%s: %w", chartPath, err)
	}
	return c, nil
}

func (c *Chart) load() (*helm.Chart, error) {
	var files []*loader.BufferedFile
	for _, file := range c.files {
		files = append(files, &loader.BufferedFile{Name: strings.ReplaceAll(file.Name, ".tgz/", "/"), Data: file.Data})
	}
	return loader.LoadFiles(files)
}

// Text returns the text of the chart's values and templates.
func (c *Chart) Text() []string {
	var texts []string
	for _, file := range c.files {
		if _, name := splitSubchart(file.Name); name == "values.yaml" || strings.HasPrefix(name, "templates/") {
			texts = append(texts, string(file.Data))
		}
	}
	return texts
}

// Render renders the chart with the user's values.
func (c *Chart) Render(_ context.Context, values map[string]any) (release.Release, error) {
	root, err := c.load()
	if err != nil {
		return release.Release{}, err
	}
	rel := release.Release{
		Path: c.path, Name: c.options.ReleaseName, Chart: root.Name(), Namespace: c.options.Namespace, Cluster: c.options.Cluster,
		Context: map[string]any{"appVersion": root.AppVersion(), "kubeVersion": c.options.KubeVersion},
	}
	for _, declared := range root.Metadata.Dependencies {
		if !slices.ContainsFunc(root.Dependencies(), func(present *helm.Chart) bool { return present.Name() == declared.Name }) {
			rel.Unread = append(rel.Unread, release.Unread{File: filepath.Join(c.path, "Chart.yaml"), Cause: fmt.Sprintf(
				"the dependency %s is not in charts/: run helm dependency build, or pass --allow-partial to check the rest", declared.Name)})
		}
	}
	texts, err := c.execute(root, values)
	if err != nil {
		return rel, fmt.Errorf("%s: %w", c.path, err)
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if path.Base(name) == "NOTES.txt" {
			continue
		}
		objects, err := manifest.Parse([]byte(texts[name]), filepath.Join(c.path, strings.TrimPrefix(name, root.Name())))
		if err != nil {
			return rel, err
		}
		rel.Objects = append(rel.Objects, objects...)
	}
	return rel, nil
}

func (c *Chart) execute(root *helm.Chart, values map[string]any) (map[string]string, error) {
	version, err := chartutil.ParseKubeVersion(c.options.KubeVersion)
	if err != nil {
		return nil, err
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(capabilities.APIVersions, c.options.APIVersions)
	if err := chartutil.ProcessDependenciesWithMerge(root, values); err != nil {
		return nil, err
	}
	install := chartutil.ReleaseOptions{Name: c.options.ReleaseName, Namespace: c.options.Namespace, Revision: 1, IsInstall: true}
	top, err := chartutil.ToRenderValuesWithSchemaValidation(root, values, install, capabilities, true)
	if err != nil {
		return nil, err
	}
	texts, err := engine.Render(root, top)
	if err != nil {
		return nil, err
	}
	for _, crd := range root.CRDObjects() {
		texts[crd.Filename] = string(crd.File.Data)
	}
	return texts, nil
}
