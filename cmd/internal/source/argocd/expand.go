// Package argocd expands Argo CD Applications and ApplicationSets into what each cluster would receive.
package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
)

// maxDepth bounds Applications that render Applications.
const maxDepth = 10

// Options describe the clusters, and say where other repositories are.
type Options struct {
	// Cluster holds the cluster Secrets, and what every destination is taken to hold already.
	Cluster     []manifest.Object
	Mappings    Mappings
	KubeVersion string
	APIVersions []string
	// HelmVersion is for an Argo CD that does not ship Helm 4.
	HelmVersion chart.HelmVersion
	// Values are laid over those of every Helm source.
	Values map[string]any
}

// Platform is the result of an expansion.
type Platform struct {
	// Releases holds one release for each destination cluster.
	Releases []release.Release
	// Inputs are the real paths of the files and folders that the Applications deploy.
	Inputs []string
	// Charts holds, for each release, the charts that its Applications install.
	Charts [][]Installed
	// Home is the index of the release for the cluster that runs Argo CD, or -1.
	Home int
}

// Installed is a chart with the values that an Application gives it.
type Installed struct {
	Application string
	Chart       *chart.Chart
	Values      map[string]any
}

type expansion struct {
	Options

	clusters []cluster
	// home names the cluster that runs Argo CD.
	home string

	declarations  []*declaration
	all           []*application
	byName        map[[3]string]*application
	unread, links []release.Unread
}

// Expand renders the Applications and ApplicationSets among objects, and those that they render in turn.
// Whatever cannot be rendered is listed in the releases' Unread.
func Expand(ctx context.Context, objects []manifest.Object, options Options) Platform {
	e := &expansion{
		Options: options, clusters: clustersIn(options.Cluster), home: inClusterName,
		byName: map[[3]string]*application{},
	}
	if at := slices.IndexFunc(e.clusters, func(c cluster) bool { return c.server == inClusterServer }); at >= 0 {
		e.home = e.clusters[at].name
	}
	level := e.declared(objects, nil)
	for depth := 1; len(level) > 0; depth++ {
		e.renderAll(ctx, level, options.APIVersions)
		var next []*application
		for _, parent := range level {
			if depth < maxDepth {
				next = append(next, e.declared(parent.objects, parent)...)
			} else if slices.ContainsFunc(parent.objects, IsDeclaration) {
				parent.leaveOut(fmt.Errorf("its Applications nest more than %d deep", maxDepth))
			}
		}
		level = next
	}
	e.renderWithNeighbours(ctx)
	return e.platform()
}

// declared returns the Applications that objects declare and that were not met before.
func (e *expansion) declared(objects []manifest.Object, parent *application) []*application {
	var fresh []*application
	for _, object := range objects {
		if !IsDeclaration(object) {
			continue
		}
		d := &declaration{object: object, host: e.home, parent: parent, repositories: repositories{mappings: e.Mappings}}
		if parent != nil {
			d.host, d.repositories = parent.cluster, parent.declarer.repositories
		} else {
			d.repositories.home, _ = safefs.Find(object.File)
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
		for _, err := range faults {
			e.unread = append(e.unread, unreadPart(object.File, object.Kind()+" "+object.Name(), err))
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
	apiVersions = slices.Concat(apiVersions, chart.ServedBy(e.Cluster))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, app := range applications {
		group.Go(func() error {
			renderer{app: app, kubeVersion: e.KubeVersion, apiVersions: apiVersions, helmVersion: cmp.Or(e.HelmVersion, chart.Helm4), overrides: e.Values}.render(ctx)
			return nil
		})
	}
	_ = group.Wait()
}

// renderWithNeighbours renders again the charts that failed, or that asked for an API of another Application,
// as Argo CD would once those had synced.
func (e *expansion) renderWithNeighbours(ctx context.Context) {
	for _, app := range e.all {
		if !app.failed && len(app.missedAPIs) == 0 {
			continue
		}
		var served []string
		for _, neighbour := range e.all {
			// Its own do not count: a chart may bring a CRD only where the cluster lacks it.
			if neighbour.cluster == app.cluster && neighbour != app {
				served = append(served, chart.ServedBy(neighbour.objects)...)
			}
		}
		if slices.ContainsFunc(served, func(api string) bool { return app.failed || slices.Contains(app.missedAPIs, api) }) {
			e.renderAll(ctx, []*application{app}, slices.Concat(e.APIVersions, served))
		}
	}
}
