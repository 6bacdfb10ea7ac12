package argocd

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/deploy"
)

func (e *expansion) platform() deploy.Platform {
	var (
		platform deploy.Platform
		names    []string
	)
	for _, app := range e.all {
		if !slices.Contains(names, app.cluster) {
			names = append(names, app.cluster)
		}
	}
	if len(names) == 0 {
		names = []string{e.home}
	}
	for _, name := range names {
		e.addCluster(&platform, name)
	}
	platform.Home = slices.Index(names, e.home)
	first := &platform.Releases[0]
	first.Unread, first.Context.Shares = slices.Concat(e.unread, e.links, first.Unread), first.Context.Shares.With(e.faulty...)
	return platform
}

// addCluster gathers what one cluster receives, and the objects that declare it.
func (e *expansion) addCluster(platform *deploy.Platform, cluster string) {
	applications := slices.DeleteFunc(slices.Clone(e.all), func(app *application) bool { return app.cluster != cluster })
	var units []*deploy.Unit
	for _, app := range applications {
		units = append(units, &app.Unit)
	}
	rel := platform.AddCluster(cluster, units, e.Target.Cluster)
	if cluster == standIn {
		rel.Unread = append(rel.Unread, release.Unread{File: applications[0].declarer.object.File, Expected: true,
			Cause: "no cluster Secret is in --cluster, so one cluster that matches the selector was assumed"})
	}
	documents := map[*declaration]int{}
	for _, app := range applications {
		if _, placed := documents[app.declarer]; !placed {
			documents[app.declarer] = placeIn(rel, app.declarer.object)
		}
		rel.Context.Applications[app.name()] = app.describe(documents[app.declarer])
	}
	rel.Context.Declarations, rel.Context.Partial = e.describeDeclarations(documents), rel.Context.Partial || len(e.unread) > 0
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
