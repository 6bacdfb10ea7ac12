package deploy

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
)

// Options describe the clusters, and say where other repositories are.
type Options struct {
	// Target holds what the user says of every destination: its version, its APIs and its objects.
	Target   chart.Options
	Mappings Mappings
	// Values are laid over those of every chart.
	Values map[string]any
	// Home is the checkout that holds the user's path.
	Home safefs.Checkout
	// Beside holds the objects of all inputs, among which a declaration may find a source that its own input lacks.
	Beside []manifest.Object
}

// NewestHelm is the Helm that Argo CD and Flux ship, unless the user chose another.
func (o Options) NewestHelm() chart.HelmVersion { return cmp.Or(o.Target.HelmVersion, chart.Helm4) }

// Platform is what some declarations deploy.
type Platform struct {
	// Releases holds one release for each destination cluster.
	Releases []release.Release
	// Charts holds, for each release, the charts that it installs.
	Charts [][]Installed
	// Inputs are the real paths of the files and folders that are deployed.
	Inputs []string
	// Home is the index of the release for the cluster that runs the deployer, or -1.
	Home int
	// Nested is set if another deployer brings its declarations.
	Nested bool
}

// AddCluster joins the units of one cluster into a release, and gives that to the caller to complete.
func (p *Platform) AddCluster(name string, units []*Unit, held []manifest.Object) *release.Release {
	described := &release.PlatformContext{Cluster: name, Applications: map[string]any{}, Declarations: []any{}}
	rel := release.Release{Namespace: chart.DefaultNamespace, Cluster: held, Context: release.Context{PlatformContext: described}}
	var charts []Installed
	for _, unit := range units {
		rel.Objects, rel.Unread = append(rel.Objects, unit.Objects...), append(rel.Unread, unit.Unread...)
		p.Inputs, charts = append(p.Inputs, unit.Inputs...), append(charts, unit.Installed...)
		rel.Context.Partial = rel.Context.Partial || !unit.Complete()
		described.Applications[unit.Name] = unit.Describe()
		described.Shares = described.Shares.With(release.Share{Kind: unit.Kind, Total: 1, Checked: map[bool]int{true: 1}[unit.Complete()]})
	}
	p.Releases, p.Charts = append(p.Releases, rel), append(p.Charts, charts)
	for _, each := range p.Releases {
		each.Context.Clusters = len(p.Releases)
	}
	return &p.Releases[len(p.Releases)-1]
}

// Each does some work for every item, on all cores.
func Each[T any](items []T, work func(T)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error {
			work(item)
			return nil
		})
	}
	_ = group.Wait()
}
