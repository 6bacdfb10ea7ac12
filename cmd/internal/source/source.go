// Package source tells what kind of input each path is, and reads it.
package source

import (
	"context"
	"io"
	"slices"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/argocd"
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
	// Names are what settings may name.
	Names config.Names
	Stdin io.Reader
}

// Input is something to judge: a chart with the user's values, or a release that is already rendered.
type Input struct {
	Path     string
	Settings config.Settings

	Chart  *chart.Chart
	Values map[string]any

	Release release.Release
	// Installed lists the charts that the release's Argo CD Applications install.
	Installed []argocd.Installed
	// Around is what the Terraform among the paths says of the cluster.
	Around terraform.Surroundings
	// KubeVersion is the cluster's version, if the user gave one.
	KubeVersion string

	// Derived and Contract go into the context of each of its releases.
	Derived, Contract map[string]any

	// UnreadSources lists what could not be read of the source code that the settings name.
	UnreadSources []release.Unread

	// Err says why the input could not be read at all.
	Err error

	// discovered marks a chart or kustomization that was found in a folder, not named by the user.
	discovered bool
}

// Load reads every path. An error concerns the whole run; one path's own is in its Input.
func Load(ctx context.Context, paths []string, options Options) ([]Input, error) {
	given := options.Values.Given()
	values, err := given(options.Target.HelmVersion)
	if err != nil {
		return nil, err
	}
	if options.Target.Cluster, err = readCluster(options); err != nil {
		return nil, err
	}
	stacks, paths := takeStacks(paths, &options)
	var inputs, plain []Input
	for _, path := range paths {
		for _, input := range readPath(path, values, options) {
			if input.Err != nil || input.Chart != nil || input.discovered {
				inputs = append(inputs, input)
			} else {
				plain = append(plain, input)
			}
		}
	}
	inputs = expandPlatforms(ctx, append(onceEach(inputs), together(plain)...), options.Target)
	settle(ctx, inputs, given)
	return withStacks(inputs, stacks), ctx.Err()
}

func readPath(path string, values map[string]any, options Options) []Input {
	given, err := settingsFor(path, options)
	if err != nil {
		return []Input{{Path: path, Err: err}}
	}
	reader, err := newReader(given, values, options)
	if err != nil {
		return []Input{{Path: path, Err: err}}
	}
	return reader.read(path)
}

// Describe adds to a release of the input what is known of the cluster, and whether all of the input was read.
func (in Input) Describe(rel *release.Release) {
	in.Around.Apply(rel)
	hidesObjects := func(part release.Unread) bool { return !part.HidesNothing && part.Cause != manifests.OtherYAML }
	if rel.Context.PlatformContext == nil {
		rel.Context.Partial = slices.ContainsFunc(rel.Unread, hidesObjects)
	}
	rel.Context.TargetVersion, rel.Context.Derived, rel.Context.Contract = in.KubeVersion, in.Derived, in.Contract
}

// Render gives the input's release, with a chart rendered once under the user's values.
func (in Input) Render(ctx context.Context) (release.Release, error) {
	if in.Err != nil || in.Chart == nil {
		return in.Release, in.Err
	}
	return in.Chart.Render(ctx, in.Values)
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
	if len(inputs) < 2 || areAlternatives(inputs) {
		return inputs
	}
	joined := inputs[0]
	for _, in := range inputs[1:] {
		joined.Release.Objects = slices.Concat(joined.Release.Objects, in.Release.Objects)
		joined.Release.Unread = slices.Concat(joined.Release.Unread, in.Release.Unread)
	}
	// conftest's name for the same thing.
	joined.Path, joined.Release.Path = "Combined", "Combined"
	return []Input{joined}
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
