// Package source tells what kind of input each path is, and reads it.
package source

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/library"
	"scopecheck/cmd/internal/manifest"
	"scopecheck/cmd/internal/release"
	"scopecheck/cmd/internal/settings"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/manifests"
	"scopecheck/cmd/internal/source/terraform"
)

// Options are what the user says about the input on the command line.
type Options struct {
	Values chart.Flags
	// Target is where the input is installed. Its Cluster is filled from ClusterFiles.
	Target       chart.Options
	ClusterFiles []string
	Terraform    terraform.Options
	// SettingsFile overrides the settings that are found beside the input.
	SettingsFile string
	Stdin        io.Reader
}

// Input is something to judge: a chart with the user's values, or a release that is already rendered.
type Input struct {
	Path     string
	Settings settings.Settings

	Chart  *chart.Chart
	Values map[string]any

	Release release.Release
	// Around is what the Terraform among the paths says of the cluster.
	Around terraform.Surroundings

	// Err says why the input could not be read at all.
	Err error
}

// Load reads every path. An error concerns the whole run; one path's own is in its Input.
func Load(ctx context.Context, paths []string, options Options, lib *library.Library) ([]Input, error) {
	values, err := options.Values.Values()
	if err != nil {
		return nil, err
	}
	if options.Target.Cluster, err = readCluster(options); err != nil {
		return nil, err
	}
	stacks, paths := takeStacks(paths, &options, lib)
	var inputs, plain []Input
	for _, path := range paths {
		input := Input{Path: path, Values: values}
		input.Settings, input.Err = settings.Load(cmp.Or(options.SettingsFile, settings.Find(path)), lib)
		target := options.Target
		target.Namespace = cmp.Or(target.Namespace, input.Settings.Namespace(), chart.DefaultNamespace)
		switch {
		case input.Err != nil:
			inputs = append(inputs, input)
		case isChart(path):
			input.Chart, input.Err = chart.Load(path, target)
			inputs = append(inputs, input)
		default:
			input.Release, input.Err = manifests.Read(path, options.Stdin)
			input.Release.Namespace, input.Release.Cluster = target.Namespace, target.Cluster
			plain = append(plain, input)
		}
	}
	return withStacks(append(inputs, together(plain)...), stacks), ctx.Err()
}

// Render gives the input's release, with a chart rendered once under the user's values.
func (in Input) Render(ctx context.Context) (release.Release, error) {
	if in.Err != nil || in.Chart == nil {
		return in.Release, in.Err
	}
	return in.Chart.Render(ctx, in.Values)
}

func isChart(path string) bool {
	if info, err := os.Stat(filepath.Join(path, "Chart.yaml")); err == nil && !info.IsDir() {
		return true
	}
	return strings.HasSuffix(path, ".tgz") || strings.HasSuffix(path, ".tar.gz")
}

func readCluster(options Options) ([]manifest.Object, error) {
	var objects []manifest.Object
	for _, path := range options.ClusterFiles {
		held, err := manifests.ReadWhole(path, options.Stdin)
		if err != nil {
			return nil, err
		}
		objects = append(objects, held...)
	}
	return objects, nil
}

// together joins plain manifests into one release, as kubectl apply would, unless two of the paths
// define the same object or have different settings: those are alternatives.
func together(inputs []Input) []Input {
	readable := slices.DeleteFunc(slices.Clone(inputs), func(in Input) bool { return in.Err != nil })
	if len(readable) < 2 || areAlternatives(readable) {
		return inputs
	}
	joined := readable[0]
	for _, in := range readable[1:] {
		joined.Release.Objects = slices.Concat(joined.Release.Objects, in.Release.Objects)
		joined.Release.Unread = slices.Concat(joined.Release.Unread, in.Release.Unread)
	}
	// conftest's name for the same thing.
	joined.Path, joined.Release.Path = "Combined", "Combined"
	return append([]Input{joined}, slices.DeleteFunc(inputs, func(in Input) bool { return in.Err == nil })...)
}

func areAlternatives(inputs []Input) bool {
	definedBy := map[[3]string]int{}
	for i, in := range inputs {
		if in.Settings.Path != inputs[0].Settings.Path {
			return true
		}
		for _, object := range in.Release.Objects {
			id := [3]string{object.Kind(), object.Namespace(in.Release.Namespace), object.Name()}
			if earlier, found := definedBy[id]; found && earlier != i {
				return true
			}
			definedBy[id] = i
		}
	}
	return false
}
