package source

import (
	"cmp"
	"context"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/argocd"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/kustomize"
)

// expandPlatforms replaces each input that holds Argo CD Applications by one input for each of their clusters.
// What was found in a folder, and is deployed by an Application, is judged there and not once more alone.
func expandPlatforms(ctx context.Context, inputs []Input, target chart.Options) []Input {
	platforms, deployed := make([][]argocd.Platform, len(inputs)), fileSet{}
	for i, input := range inputs {
		mappings, _ := mappingsIn(input.Settings) // Any error was reported when the input was read.
		for _, declarations := range alternatives(input.Release.Objects) {
			platform := argocd.Expand(ctx, declarations, argocd.Options{
				Cluster: target.Cluster, Mappings: mappings, KubeVersion: target.KubeVersion, APIVersions: target.APIVersions,
				HelmVersion: target.HelmVersion, Values: input.Values,
			})
			platforms[i] = append(platforms[i], platform)
			for _, path := range platform.Inputs {
				deployed[path] = true
			}
		}
	}
	var expanded []Input
	for i, input := range inputs {
		if len(platforms[i]) > 0 {
			expanded = append(expanded, clustersOf(input, platforms[i], deployed)...)
		} else if file, _ := kustomize.File(input.Path); !input.discovered || !deployed.holds(cmp.Or(file, input.Path)) {
			expanded = append(expanded, input)
		}
	}
	return expanded
}

// alternatives groups the Applications and ApplicationSets among objects: all together or, where two files
// declare one name, as those of two environments do, file by file.
func alternatives(objects []manifest.Object) [][]manifest.Object {
	var (
		byFile [][]manifest.Object
		clash  bool
	)
	fileOf := map[[3]string]string{}
	for _, object := range objects {
		if !argocd.IsDeclaration(object) {
			continue
		}
		id := [3]string{object.Kind(), object.Namespace(""), object.Name()}
		clash = clash || (fileOf[id] != "" && fileOf[id] != object.File)
		fileOf[id] = object.File
		if last := len(byFile) - 1; last < 0 || byFile[last][0].File != object.File {
			byFile = append(byFile, nil)
		}
		byFile[len(byFile)-1] = append(byFile[len(byFile)-1], object)
	}
	if clash || len(byFile) == 0 {
		return byFile
	}
	return [][]manifest.Object{slices.Concat(byFile...)}
}

// clustersOf gives an input for each cluster. The objects beside the declarations go to Argo CD's own cluster.
func clustersOf(input Input, platforms []argocd.Platform, deployed fileSet) []Input {
	var inputs []Input
	placed := map[manifest.Digest]bool{}
	for _, platform := range platforms {
		for i, rel := range platform.Releases {
			cluster := input
			rel.Path, rel.Namespace = input.Path, input.Release.Namespace
			cluster.Release, cluster.Installed = rel, platform.Charts[i]
			inputs = append(inputs, cluster)
			for _, object := range rel.Objects {
				placed[object.Digest] = true
			}
		}
	}
	rest := input
	rest.Release.Objects = slices.DeleteFunc(slices.Clone(input.Release.Objects), func(object manifest.Object) bool {
		return placed[object.Digest] || deployed.holds(object.File)
	})
	rest.Release.Unread = slices.DeleteFunc(slices.Clone(input.Release.Unread), func(part release.Unread) bool {
		return deployed.holds(part.File)
	})
	if home := platforms[0].Home; len(platforms) == 1 && home >= 0 {
		inputs[home].Release.Objects = append(inputs[home].Release.Objects, rest.Release.Objects...)
	} else if len(rest.Release.Objects) > 0 {
		return append(inputs, rest)
	}
	inputs[0].Release.Unread = append(inputs[0].Release.Unread, rest.Release.Unread...)
	return inputs
}
