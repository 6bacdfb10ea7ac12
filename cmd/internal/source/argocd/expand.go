// Package argocd expands Argo CD Applications and ApplicationSets into what each cluster would receive.
package argocd

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
)

// maxDepth bounds Applications that render Applications.
const maxDepth = 10

type expansion struct {
	deploy.Options

	clusters []cluster
	// home names the cluster that runs Argo CD.
	home string

	declarations  []*declaration
	all           []*application
	byName        map[[3]string]*application
	unread, links []release.Unread
	// faulty counts the declarations, by kind, of which some Applications could not be made.
	faulty release.Shares
}

// Expand renders the Applications and ApplicationSets among objects, and those that they render in turn.
// Whatever cannot be rendered is listed in the releases' Unread.
func Expand(ctx context.Context, objects []manifest.Object, options deploy.Options) deploy.Platform {
	e := &expansion{
		Options: options, clusters: clustersIn(options.Target.Cluster), home: inClusterName,
		byName: map[[3]string]*application{},
	}
	if at := slices.IndexFunc(e.clusters, func(c cluster) bool { return c.server == inClusterServer }); at >= 0 {
		e.home = e.clusters[at].name
	}
	for fresh := e.declared(objects, nil); len(fresh) > 0; {
		known := len(e.all) - len(fresh)
		for level := fresh; len(level) > 0; level = e.childrenOf(level) {
			e.renderAll(ctx, level, options.Target.APIVersions)
		}
		fresh = e.childrenOf(e.renderWithNeighbours(ctx, e.all[known:]))
	}
	return e.platform()
}

func (e *expansion) childrenOf(parents []*application) (children []*application) {
	for _, parent := range parents {
		if parent.depth() < maxDepth {
			children = append(children, e.declared(parent.Objects, parent)...)
		} else if slices.ContainsFunc(parent.Objects, IsDeclaration) {
			parent.LeaveOut(fmt.Errorf("its Applications nest more than %d deep", maxDepth))
		}
	}
	return children
}

func (a *application) depth() int {
	if a == nil {
		return 0
	}
	return a.declarer.parent.depth() + 1
}

// declared returns the Applications that objects declare and that were not met before.
func (e *expansion) declared(objects []manifest.Object, parent *application) []*application {
	var fresh []*application
	for _, object := range objects {
		isMet := func(d *declaration) bool {
			return parent != nil && d.parent == parent && d.object.Digest == object.Digest
		}
		if !IsDeclaration(object) || slices.ContainsFunc(e.declarations, isMet) {
			continue
		}
		d := &declaration{object: object, host: e.home, parent: parent, repositories: repositories{deploy.Finder{Mappings: e.Mappings}}}
		switch {
		case parent != nil:
			d.host, d.repositories = parent.cluster, parent.declarer.repositories
		case object.Application != "":
			d.repositories.Home = e.Home
		default:
			d.repositories.Home, _ = safefs.Find(object.File)
		}
		e.declarations = append(e.declarations, d)
		applications, faults := e.applications(d)
		for _, app := range applications {
			isNew, err := e.admit(app)
			if isNew {
				fresh = append(fresh, app)
			} else if err != nil {
				faults = append(faults, err)
			}
		}
		if len(faults) > 0 {
			e.faulty = e.faulty.With(release.Share{Kind: object.Kind(), Total: 1})
		}
		for _, err := range faults {
			e.unread = append(e.unread, deploy.Unread(object.File, object.Kind()+" "+object.Name(), err))
		}
	}
	return fresh
}

// admit files an Application under its cluster. One that is met again, as a root that manages itself is, counts once.
func (e *expansion) admit(app *application) (bool, error) {
	if app.name() == "" {
		return false, errors.New("an Application has no name")
	}
	app.cluster = destinationOf(manifest.Table(app.body, "spec", "destination"), e.clusters, app.declarer.host)
	key := [3]string{app.cluster, manifest.Text(app.body, "metadata", "namespace"), app.name()}
	first, seen := e.byName[key]
	if !seen {
		e.byName[key] = app
		e.all = append(e.all, app)
		return true, nil
	}
	if reflect.DeepEqual(sourcesOf(first.body["spec"]), sourcesOf(app.body["spec"])) && first.namespace() == app.namespace() {
		return false, nil
	}
	return false, fmt.Errorf("%s declares %s too, with other sources; only that one is checked", first.declarer.object.File, app.name())
}

func (e *expansion) passOver(link string) {
	part := release.Unread{File: link, Expected: true, Cause: "it is a symlink, for which Argo CD's git generator makes no Application"}
	if !slices.Contains(e.links, part) {
		e.links = append(e.links, part)
	}
}

func (e *expansion) renderAll(ctx context.Context, applications []*application, apiVersions []string) {
	apiVersions = slices.Concat(apiVersions, chart.ServedBy(e.Target.Cluster))
	deploy.Each(applications, func(app *application) {
		renderer{app: app, options: e.Options, apiVersions: apiVersions}.render(ctx)
	})
}

// renderWithNeighbours renders again the charts that wait for another Application's CRDs, as Argo CD would once that had synced.
func (e *expansion) renderWithNeighbours(ctx context.Context, applications []*application) (again []*application) {
	for _, app := range applications {
		var neighbours []*deploy.Unit
		for _, other := range e.all {
			if other.cluster == app.cluster {
				neighbours = append(neighbours, &other.Unit)
			}
		}
		if served := app.Awaited(neighbours); served != nil {
			e.renderAll(ctx, []*application{app}, slices.Concat(e.Target.APIVersions, served))
			again = append(again, app)
		}
	}
	return again
}
