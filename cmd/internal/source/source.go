// Package source tells what kind of input each path is, and reads it.
package source

import (
	"context"
	"io"
	"slices"

	"scopecheck/cmd/internal/config"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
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
	// WorkingFolder, if set, stands for the working directory as the place of the last settings to look for.
	WorkingFolder string
	// Excluded, if set, is told of each path that the settings leave out.
	Excluded func(path string)
}

// Input is something to judge: a chart with the user's values, or a release that is already rendered.
type Input struct {
	Path     string
	Settings config.Settings
	// SharesSettings says that the settings also serve something that this run leaves out.
	SharesSettings bool

	Chart  *chart.Chart
	Values map[string]any
	// HasFlagValues says that the command line fixes some of the values, which a search then cannot vary.
	HasFlagValues bool

	Release release.Release
	// Installed lists the charts that the release's declarations install.
	Installed []deploy.Installed
	// Followed marks what a stack, or the declarations in a chart, deploy. That input is judged by itself.
	Followed bool
	// Around is what the Terraform among the paths says of the cluster.
	Around terraform.Surroundings
	// KubeVersion is the cluster's version, if the user gave one.
	KubeVersion string

	// Contract goes into the context of each of its releases.
	Contract map[string]any
	// Derive, if set, gives a release what source code shows of its needs.
	Derive func(*release.Release)

	// UnreadSources lists what was left out beside the input: files near it, and source code that the settings name.
	UnreadSources []release.Unread

	// Err says why the input could not be read at all.
	Err error

	// discovered marks a chart or kustomization that was found in a folder, not named by the user.
	discovered bool
	// declared holds the objects of a chart that renders Applications or the like.
	declared []manifest.Object
	// isLoose marks manifests that were found in a folder.
	isLoose bool
	// reads lists the files and folders, beside Path, that it was read from.
	reads []string
	// entries are what the settings say of the chart.
	entries []chartEntry
	// deploy says how to follow what the input declares.
	deploy deploy.Options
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
	var (
		inputs, plain []Input
		stacks        []stackInput
	)
	paths = withChartsForFiles(paths, options)
	for _, path := range paths {
		var read []Input
		found, more := takeStacks(path, values, &options, stacks)
		if more {
			read = readPath(ctx, path, values, options)
		}
		namePassedOver(path, read, found)
		stacks = append(stacks, found...)
		for _, input := range read {
			if input.Err != nil || input.Chart != nil || input.discovered {
				inputs = append(inputs, input)
			} else {
				plain = append(plain, input)
			}
		}
	}
	inputs = append(onceEach(inputs), together(plain)...)
	settle(ctx, inputs, given)
	markSharedSettings(inputs, paths)
	installed, deployed := deployStacks(ctx, stacks)
	return withStacks(ctx, append(expandPlatforms(ctx, inputs, deployed), installed...), stacks), ctx.Err()
}

func readPath(ctx context.Context, path string, values map[string]any, options Options) []Input {
	reader, err := newReader(path, path, values, options)
	if err != nil {
		return []Input{{Path: path, Err: err}}
	}
	return reader.read(ctx, path)
}

// Describe adds to a release of the input what is known of the cluster, and whether all of the input was read.
func (in Input) Describe(rel *release.Release) {
	in.Around.Apply(rel)
	rel.Unread = withUnlistedKinds(*rel)
	hidesObjects := func(part release.Unread) bool { return !part.HidesNothing && part.Cause != manifests.OtherYAML }
	if rel.Context.PlatformContext == nil {
		rel.Context.Partial = slices.ContainsFunc(rel.Unread, hidesObjects)
	}
	rel.Context.TargetVersion, rel.Context.Contract = in.KubeVersion, in.Contract
	if in.Derive != nil {
		in.Derive(rel)
	}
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
