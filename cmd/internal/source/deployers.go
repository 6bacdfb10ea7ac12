package source

import (
	"context"
	"fmt"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/argocd"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/flux"
)

// mostHandovers bounds how often one deployer's objects may be the other's declarations.
const mostHandovers = 4

func isDeclaration(object manifest.Object) bool {
	return argocd.IsDeclaration(object) || flux.IsDeclaration(object)
}

// platformsOf follows the declarations among objects, and those that Flux and Argo CD deploy for each other.
func platformsOf(ctx context.Context, objects []manifest.Object, options deploy.Options) []deploy.Platform {
	first := newFollower(options)
	platforms := first.follow(ctx, objects, 0)
	twins := first.twinsIn(platforms)
	rest := those(objects, func(object manifest.Object) bool { return !twins[object.Digest] })
	if len(rest) == len(objects) || !slices.ContainsFunc(rest, isDeclaration) {
		return platforms
	}
	return newFollower(options).follow(ctx, rest, 0)
}

// twinsIn finds the declarations that were followed as their files have them, and turned out to be deployed under
// another name or in another namespace.
func (f follower) twinsIn(platforms []deploy.Platform) map[manifest.Digest]bool {
	twins := map[manifest.Digest]bool{}
	for _, platform := range platforms {
		for _, rel := range platform.Releases {
			for _, object := range those(rel.Objects, flux.IsDeclaration) {
				if object.Application == "" && f.deployed.holds(object.File) && !flux.ManagesItself(object) {
					twins[object.Digest] = true
				}
			}
		}
	}
	return twins
}

type follower struct {
	options deploy.Options
	// seen holds the declarations that were followed, and deployed the files that those deploy.
	seen     map[manifest.Digest]bool
	deployed fileSet
}

func newFollower(options deploy.Options) follower {
	return follower{options: options, seen: map[manifest.Digest]bool{}, deployed: fileSet{}}
}

func (f follower) follow(ctx context.Context, objects []manifest.Object, handovers int) []deploy.Platform {
	var platforms []deploy.Platform
	others := slices.DeleteFunc(slices.Clone(objects), flux.IsDeclaration)
	for _, declarations := range alternatives(f.fresh(objects, flux.IsDeclaration)) {
		platform := flux.Expand(ctx, slices.Concat(declarations, others), f.options)
		platforms = append(platforms, f.withNested(ctx, platform, flux.IsDeclaration, handovers)...)
	}
	for _, declarations := range alternatives(f.fresh(objects, argocd.IsDeclaration)) {
		platform := argocd.Expand(ctx, declarations, f.options)
		platforms = append(platforms, f.withNested(ctx, platform, argocd.IsDeclaration, handovers)...)
	}
	return platforms
}

// fresh leaves out a file's declaration that is deployed: it counts in the form that its deployer gives it.
func (f follower) fresh(objects []manifest.Object, picks func(manifest.Object) bool) []manifest.Object {
	return those(objects, func(object manifest.Object) bool {
		return picks(object) && !f.seen[object.Digest] && (object.Application != "" || !f.deployed.holds(object.File))
	})
}

// withNested adds to a platform those of the other deployer. Each is judged apart, and knows that its cluster holds more.
func (f follower) withNested(ctx context.Context, platform deploy.Platform, isOwn func(manifest.Object) bool, handovers int) []deploy.Platform {
	platforms := []deploy.Platform{platform}
	f.deployed.add(platforms)
	for i, rel := range platform.Releases {
		for _, object := range those(rel.Objects, isOwn) {
			f.seen[object.Digest] = true
		}
		if handovers == mostHandovers {
			if left := f.fresh(rel.Objects, isDeclaration); len(left) > 0 {
				platform.Releases[i].Unread = append(slices.Clip(rel.Unread), deploy.Unread(left[0].File, left[0].Kind()+" "+left[0].Name(), errHandovers))
			}
			continue
		}
		for _, nested := range f.follow(ctx, rel.Objects, handovers+1) {
			nested.Nested, platform.Releases[i].Context.Partial = true, true
			for j := range nested.Releases {
				nested.Releases[j].Context.Partial = true
			}
			platforms = append(platforms, nested)
		}
	}
	return platforms
}

var errHandovers = fmt.Errorf("it is past the limit of %d turns between Flux and Argo CD", mostHandovers)

// alternatives groups declarations: all together or, where two files declare one name,
// as those of two environments do, file by file.
func alternatives(declarations []manifest.Object) [][]manifest.Object {
	if len(declarations) == 0 {
		return nil
	}
	files := grouped(declarations, func(object manifest.Object) string { return object.File })
	if len(clashes(files, "")) == 0 {
		return [][]manifest.Object{declarations}
	}
	var groups [][]manifest.Object
	for _, file := range files {
		groups = append(groups, file.objects)
	}
	return groups
}

func those(objects []manifest.Object, picks func(manifest.Object) bool) []manifest.Object {
	var picked []manifest.Object
	for _, object := range objects {
		if picks(object) {
			picked = append(picked, object)
		}
	}
	return picked
}
