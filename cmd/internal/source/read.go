package source

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/manifests"
)

// reader reads one of the user's paths.
type reader struct {
	// path is the user's, and options what the user gave.
	path    string
	options Options
	// blank is what the inputs that have the same settings share.
	blank  Input
	target chart.Options
}

// newReader reads with the settings of one input of a path.
func newReader(input, path string, values map[string]any, options Options) (reader, error) {
	given, err := settingsFor(input, path, options)
	if err != nil {
		return reader{}, err
	}
	mappings, err := mappingsIn(given)
	target := options.Target
	target.Namespace = cmp.Or(target.Namespace, given.Namespace(), chart.DefaultNamespace)
	if target.HelmVersion == 0 && err == nil {
		err = given.Decode("helmVersion", &target.HelmVersion)
	}
	target.Dependency, target.Watched = mappings.ChartFolder, waivedKeys(given)
	blank := Input{Settings: given, Values: values, KubeVersion: target.KubeVersion, HasFlagValues: len(values) > 0}
	blank.deploy = deploy.Options{Target: target, Mappings: mappings, Home: deploy.CheckoutOf(input)}
	return reader{path: path, options: options, blank: blank, target: target}, err
}

// at gives the reader for a chart or kustomization that was found in the path, and may have settings of its own.
func (r reader) at(input string) (reader, error) {
	return newReader(input, r.path, r.blank.Values, r.options)
}

// mappingsIn reads the settings' sources, whose paths start at the settings' own folder.
func mappingsIn(given config.Settings) (deploy.Mappings, error) {
	var mappings deploy.Mappings
	if err := given.Decode("sources", &mappings); err != nil {
		return nil, err
	}
	for i, mapping := range mappings {
		if mapping.RepoURL+mapping.Chart == "" {
			return nil, given.Errorf([]any{"sources", i}, "a source needs a repoURL or a chart")
		}
		if !filepath.IsAbs(mapping.Path) {
			mappings[i].Path = filepath.Join(filepath.Dir(given.Path), mapping.Path)
		}
		if tree, isTracked := safefs.Find(given.Path); given.Found && isTracked && !tree.Holds(mappings[i].Path) {
			return nil, given.Errorf([]any{"sources", i, "path"}, "%s is outside the repository; to allow that, name this file with --settings", mapping.Path)
		}
		if _, err := os.Stat(mappings[i].Path); err != nil {
			return nil, given.Errorf([]any{"sources", i, "path"}, "%s does not exist", mappings[i].Path)
		}
	}
	return mappings, nil
}

func (r reader) read(ctx context.Context, path string) []Input {
	info, err := os.Stat(path)
	switch {
	case isChart(path):
		return []Input{r.readChart(path)}
	case err == nil && kustomize.IsFile(path):
		input, _ := r.readKustomization(ctx, path)
		return []Input{input}
	case err == nil && info.IsDir():
		return r.readFolder(ctx, path)
	default:
		return []Input{r.readManifests(path, nil)}
	}
}

func isChart(path string) bool {
	if info, err := os.Stat(filepath.Join(path, "Chart.yaml")); err == nil && !info.IsDir() {
		return true
	}
	return strings.HasSuffix(path, ".tgz") || strings.HasSuffix(path, ".tar.gz")
}

func (r reader) readChart(path string) Input {
	input := r.blank
	input.Path = path
	if input.entries, input.Err = chartEntries(input.Settings, path); input.Err != nil {
		return input
	}
	for _, entry := range input.entries {
		input.reads = append(input.reads, entry.ValueFiles...)
	}
	if input.Chart, input.Err = chart.Load(path, r.target); input.Err == nil {
		input.reads = append(input.reads, input.Chart.Paths()...)
		input.UnreadSources = input.deploy.Mappings.Mismatches(input.Chart.Helm(), release.Remote{}, filepath.Join(path, "Chart.yaml"))
	}
	return input
}

// readKustomization also gives the real paths of the files that the build read.
func (r reader) readKustomization(ctx context.Context, path string) (Input, []string) {
	folder := path
	if kustomize.IsFile(path) {
		folder = filepath.Dir(path)
	}
	built, err := kustomize.Build(ctx, folder, kustomize.Options{Options: r.blank.deploy})
	if err == nil && len(built.Objects) == 0 && len(built.Unread) == 0 && path == r.path {
		built.Unread = append(built.Unread, release.Unread{File: path, Cause: "it builds no Kubernetes objects"})
	}
	input := r.rendered(release.Release{Path: path, Objects: built.Objects, Unread: built.Unread}, err)
	input.reads = built.Inputs
	return input, built.Inputs
}

func (r reader) readManifests(path string, skip func(string) bool) Input {
	return r.rendered(manifests.ReadExcept(path, r.options.Stdin, skip))
}

func (r reader) rendered(rel release.Release, err error) Input {
	input := r.blank
	rel.Namespace, rel.Cluster = r.target.Namespace, r.target.Cluster
	input.Path, input.Release, input.Err, input.reads = rel.Path, rel, err, []string{rel.Path}
	return input
}
