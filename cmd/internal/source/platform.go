package source

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/argocd"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/flux"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/manifests"
)

// expansion is an input with the platforms that it declares.
type expansion struct {
	Input
	platforms []deploy.Platform
	// deployed holds the files that they deploy.
	deployed fileSet
}

// expandPlatforms replaces each input that holds declarations of Argo CD or Flux by one input for each of their clusters.
// What was found in a folder, and is deployed by one of those, is judged there and not once more alone.
func expandPlatforms(ctx context.Context, inputs []Input, deployed fileSet) []Input {
	var sources []manifest.Object
	for _, input := range inputs {
		sources = append(sources, those(input.Release.Objects, flux.IsSource)...)
	}
	expansions := make([]*expansion, len(inputs))
	for i, input := range inputs {
		input.deploy.Beside = sources
		expansions[i] = &expansion{Input: input, deployed: fileSet{}}
	}
	// Roots go first, which spares the work for all that they deploy.
	byRank := slices.SortedStableFunc(slices.Values(expansions), func(a, b *expansion) int { return cmp.Compare(a.rank(), b.rank()) })
	var roots []*expansion
	for _, each := range byRank {
		if each.isCoveredBy(deployed) {
			continue
		}
		each.expand(ctx, deployed)
		roots = append(slices.DeleteFunc(roots, func(earlier *expansion) bool { return earlier.yieldsTo(each) }), each)
		maps.Copy(deployed, each.deployed)
	}
	var expanded []Input
	var remarks []release.Unread
	for _, each := range expansions {
		isRoot := slices.Contains(roots, each)
		switch {
		case isRoot && len(each.platforms) > 0:
			expanded = append(expanded, each.clusters(deployed)...)
		case len(each.platforms) == 0 && !each.isCoveredBy(deployed):
			expanded = append(expanded, each.without(deployed))
		default:
			remarks = append(remarks, each.UnreadSources...)
			if each.isLoose {
				remarks = append(remarks, worthNaming(each.without(deployed).Release.Unread)...)
			}
		}
	}
	return withRemarks(expanded, remarks)
}

// rank is lowest for what is most likely the root of a platform.
func (e *expansion) rank() int {
	objects := e.Release.Objects
	switch {
	case slices.ContainsFunc(objects, flux.ManagesItself) && !e.isLoose:
		return 0
	case slices.ContainsFunc(objects, flux.IsKustomization) && e.isLoose:
		return 1
	case slices.ContainsFunc(objects, flux.IsKustomization), slices.ContainsFunc(objects, argocd.IsDeclaration):
		return 2
	default:
		return 3
	}
}

// isCoveredBy reports whether the input was found in a folder, and all of it is deployed.
func (e *expansion) isCoveredBy(deployed fileSet) bool {
	if e.isLoose {
		rest := e.without(deployed).Release
		return len(e.Release.Objects) > 0 && len(rest.Objects) == 0 && !slices.ContainsFunc(rest.Unread, isAtFault)
	}
	file, _ := kustomize.File(e.Path)
	return e.discovered && deployed.holds(cmp.Or(file, e.Path))
}

// yieldsTo reports whether a later root deploys this one.
func (e *expansion) yieldsTo(later *expansion) bool {
	return len(e.platforms) > 0 && e.isCoveredBy(later.deployed)
}

// without gives the input less the loose files that are deployed.
func (e *expansion) without(deployed fileSet) Input {
	rest := e.Input
	if e.isLoose {
		rest.Release = withoutFiles(rest.Release, deployed)
	}
	return rest
}

func withoutFiles(rel release.Release, deployed fileSet) release.Release {
	rel.Objects = slices.DeleteFunc(slices.Clone(rel.Objects), func(object manifest.Object) bool { return deployed.holds(object.File) })
	rel.Unread = slices.DeleteFunc(slices.Clone(rel.Unread), func(part release.Unread) bool { return deployed.holds(part.File) })
	return rel
}

func (e *expansion) expand(ctx context.Context, deployed fileSet) {
	objects := e.without(deployed).Release.Objects
	if e.Chart != nil {
		objects = e.declared
	}
	e.platforms = platformsOf(ctx, objects, e.deployOptions())
	e.deployed.add(e.platforms)
}

func (s fileSet) add(platforms []deploy.Platform) {
	for _, platform := range platforms {
		for _, path := range platform.Inputs {
			s[path] = true
		}
	}
}

// declaredByChart gives the objects of a chart that renders declarations under the user's values.
func (in Input) declaredByChart(ctx context.Context) []manifest.Object {
	rel, err := in.Render(ctx)
	if err != nil || !slices.ContainsFunc(rel.Objects, isDeclaration) {
		return nil
	}
	objects := slices.Clone(rel.Objects)
	for i := range objects {
		objects[i].DefaultNamespace = rel.Namespace
	}
	return objects
}

// deployOptions are those for what the input declares. The user's values are a chart's own, and not its children's.
func (in Input) deployOptions() deploy.Options {
	options := in.deploy
	if in.Chart == nil {
		options.Values = in.Values
	}
	return options
}

// clusters gives an input for each cluster. The objects beside the declarations go to the deployer's own cluster.
func (e *expansion) clusters(deployed fileSet) []Input {
	if e.Chart != nil {
		return append([]Input{e.Input}, e.followed(e.platforms)...)
	}
	inputs := e.inputsFor(e.platforms)
	placed := map[manifest.Digest]bool{}
	for _, input := range inputs {
		for _, object := range input.Release.Objects {
			placed[object.Digest] = true
		}
	}
	rest := e.without(deployed)
	rest.Release = withoutFiles(rest.Release, e.deployed)
	rest.Release.Objects = slices.DeleteFunc(rest.Release.Objects, func(object manifest.Object) bool { return placed[object.Digest] })
	hasRival := slices.ContainsFunc(e.platforms[1:], func(other deploy.Platform) bool { return !other.Nested })
	if home := e.platforms[0].Home; !hasRival && home >= 0 {
		inputs[home].Release.Objects = append(inputs[home].Release.Objects, rest.Release.Objects...)
	} else if len(rest.Release.Objects) > 0 {
		return append(inputs, rest)
	}
	inputs[0].Release.Unread, inputs[0].UnreadSources = append(inputs[0].Release.Unread, rest.Release.Unread...), e.UnreadSources
	return inputs
}

func (in Input) inputsFor(platforms []deploy.Platform) []Input {
	var inputs []Input
	for _, platform := range platforms {
		for i, rel := range platform.Releases {
			cluster := in
			rel.Path, rel.Namespace = in.Path, in.deploy.Target.Namespace
			cluster.Release, cluster.Installed, cluster.Chart, cluster.UnreadSources = rel, platform.Charts[i], nil, nil
			inputs = append(inputs, cluster)
		}
	}
	return inputs
}

// followed gives the clusters that the declarations in a chart or a stack deploy to. That input is judged by itself.
func (in Input) followed(platforms []deploy.Platform) []Input {
	inputs := in.inputsFor(platforms)
	for i := range inputs {
		inputs[i].Followed = true
	}
	return inputs
}

// withRemarks keeps what was said of inputs that are judged as a part of others. Where another deployer's files lie
// beside a platform, its clusters may hold more than it shows.
func withRemarks(inputs []Input, remarks []release.Unread) []Input {
	if len(inputs) == 0 {
		return nil
	}
	inputs[0].UnreadSources = slices.Concat(inputs[0].UnreadSources, remarks)
	hasOthers := slices.ContainsFunc(inputs, func(in Input) bool {
		return slices.ContainsFunc(slices.Concat(in.UnreadSources, in.Release.Unread), manifests.IsOtherTool)
	})
	for i, input := range inputs {
		if input.Release.Context.PlatformContext != nil && hasOthers {
			inputs[i].Release.Context.Partial = true
		}
	}
	return inputs
}
