package argocd

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

func (e *expansion) platform() Platform {
	var (
		platform Platform
		names    []string
	)
	for _, app := range e.all {
		platform.Inputs = append(platform.Inputs, app.inputs...)
		if !slices.Contains(names, app.cluster) {
			names, platform.Charts = append(names, app.cluster), append(platform.Charts, nil)
		}
		at := slices.Index(names, app.cluster)
		platform.Charts[at] = append(platform.Charts[at], app.installed...)
	}
	if len(names) == 0 {
		names, platform.Charts = []string{e.home}, make([][]Installed, 1)
	}
	for i, name := range names {
		platform.Releases = append(platform.Releases, e.release(name))
		platform.Releases[i].Context.Clusters = len(names)
	}
	platform.Home = slices.Index(names, e.home)
	first := &platform.Releases[0]
	first.Unread = slices.Concat(e.unread, e.links, first.Unread)
	return platform
}

// release gathers what one cluster receives, and the objects that declare it.
func (e *expansion) release(cluster string) release.Release {
	rel := release.Release{Namespace: "default", Cluster: e.Cluster}
	applications := slices.DeleteFunc(slices.Clone(e.all), func(app *application) bool { return app.cluster != cluster })
	for _, app := range applications {
		rel.Objects = append(rel.Objects, app.objects...)
		rel.Unread = append(rel.Unread, app.unread...)
	}
	if cluster == standIn {
		rel.Unread = append(rel.Unread, release.Unread{File: applications[0].declarer.object.File, Expected: true,
			Cause: "no cluster Secret is in --cluster, so one cluster that matches the selector was assumed"})
	}
	described, documents := table{}, map[*declaration]int{}
	for _, app := range applications {
		if _, placed := documents[app.declarer]; !placed {
			documents[app.declarer] = placeIn(&rel, app.declarer.object)
		}
		described[app.name()] = app.describe(documents[app.declarer])
	}
	rel.Context = release.Context{
		PlatformContext: &release.PlatformContext{Cluster: cluster, Applications: described, Declarations: e.describeDeclarations(documents)},
		Partial:         len(e.unread) > 0 || slices.ContainsFunc(applications, func(app *application) bool { return len(app.unread) > 0 }),
	}
	return rel
}

// placeIn returns the index of a declaring object in rel, and adds it if no Application of that cluster deploys it.
func placeIn(rel *release.Release, declarer manifest.Object) int {
	at := slices.IndexFunc(rel.Objects, func(object manifest.Object) bool { return object.Digest == declarer.Digest })
	if at >= 0 {
		return at
	}
	declarer.DefaultNamespace = cmp.Or(declarer.DefaultNamespace, "argocd")
	rel.Objects = append(rel.Objects, declarer)
	return len(rel.Objects) - 1
}
