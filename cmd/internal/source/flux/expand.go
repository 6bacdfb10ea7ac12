package flux

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/deploy"
)

const (
	kustomizationKind = "Kustomization"
	helmReleaseKind   = "HelmRelease"
	// homeCluster is the one that runs Flux.
	homeCluster = "in-cluster"
	// maxDepth and maxUnits bound declarations that make declarations, under ever new names.
	maxDepth = 10
	maxUnits = 5_000
)

// IsDeclaration reports whether object is a HelmRelease, or IsKustomization.
func IsDeclaration(object manifest.Object) bool {
	return IsKustomization(object) || object.Kind() == helmReleaseKind && object.Group() == "helm.toolkit.fluxcd.io"
}

// IsKustomization reports whether object is Flux's Kustomization, or a FluxInstance that makes one.
func IsKustomization(object manifest.Object) bool {
	return object.Kind() == kustomizationKind && object.Group() == "kustomize.toolkit.fluxcd.io" || syncs(object)
}

// ManagesItself reports whether a Kustomization lies in the path that it deploys, as that of `flux bootstrap` does.
func ManagesItself(object manifest.Object) bool {
	return IsKustomization(object) && deploysFile(object, object.File)
}

func deploysFile(kustomization manifest.Object, file string) bool {
	spec := kustomization.Body["spec"]
	folder, err := deploy.CheckoutOf(file).Join(cmp.Or(manifest.Text(spec, "path"), manifest.Text(spec, "sync", "path")))
	return err == nil && safefs.Checkout{Root: folder}.Holds(file)
}

// key names an object on a cluster.
type key struct{ cluster, kind, namespace, name string }

func (k key) String() string { return k.kind + " " + k.namespace + "/" + k.name }

// reference reads the kind, namespace and name by which this object refers to another.
func (k key) reference(fields any) key {
	return key{k.cluster, manifest.Text(fields, "kind"), cmp.Or(manifest.Text(fields, "namespace"), k.namespace), manifest.Text(fields, "name")}
}

// unit is a Kustomization or a HelmRelease, and then what it deploys.
type unit struct {
	deploy.Unit
	key

	declaration manifest.Object
	spec        map[string]any
	// parent deploys the declaration. It is nil for one of the input's own.
	parent *unit
	// target is the cluster that receives the objects.
	target string
	done   bool
	// served lists the APIs that a HelmRelease's neighbours bring, and lookups what its chart looks up.
	served  []string
	lookups []release.Lookup
}

func newUnit(at key, declaration manifest.Object, parent *unit) *unit {
	spec := manifest.Table(declaration.Body, "spec")
	u := &unit{key: at, declaration: declaration, spec: spec, parent: parent, target: at.cluster}
	u.Unit = deploy.Unit{Kind: at.kind, File: declaration.File, Name: at.String(), Label: at.String(), Namespace: manifest.Text(spec, "targetNamespace")}
	if at.kind == helmReleaseKind {
		u.Namespace = cmp.Or(u.Namespace, at.namespace)
	}
	if remote := cmp.Or(manifest.Text(spec, "kubeConfig", "secretRef", "name"), manifest.Text(spec, "kubeConfig", "configMapRef", "name")); remote != "" {
		u.target = at.namespace + "/" + remote
	}
	return u
}

// isRivalledBy reports whether another declaration of its name says something else, and is not just a parent's form of it.
func (u *unit) isRivalledBy(other manifest.Object, parent *unit) bool {
	isPeer := u.parent == nil && parent == nil || u.parent != nil && parent != nil && u.parent != parent
	return isPeer && !reflect.DeepEqual(u.declaration.Body["spec"], other.Body["spec"])
}

func (u *unit) depth() int {
	if u == nil {
		return 0
	}
	return u.parent.depth() + 1
}

type expansion struct {
	deploy.Options
	finder deploy.Finder

	units []*unit
	byKey map[key]*unit
	// rivals holds the file of a second declaration of one name.
	rivals map[key]string
	// known holds the objects met so far, and held those that come from the description of the cluster.
	known, held map[key]manifest.Object
	// synced holds the sources that a FluxInstance makes.
	synced map[key]manifest.Object
	// sources guards trees, which HelmReleases open side by side.
	sources sync.Mutex
	trees   map[key]tree
	// lacksCharts is set for the second pass, if the first left a chart or a source unread.
	lacksCharts bool
}

// Expand renders the Kustomizations and HelmReleases among objects, and those that they deploy in turn.
// The other objects serve as sources and values. Whatever cannot be rendered is listed in the releases' Unread.
func Expand(ctx context.Context, objects []manifest.Object, options deploy.Options) deploy.Platform {
	e := &expansion{
		Options: options, byKey: map[key]*unit{}, trees: map[key]tree{}, rivals: map[key]string{},
		known: map[key]manifest.Object{}, held: map[key]manifest.Object{}, synced: map[key]manifest.Object{},
	}
	first := objects[max(slices.IndexFunc(objects, IsDeclaration), 0)]
	e.finder = deploy.Finder{Home: options.Home, Mappings: options.Mappings}
	if first.Application == "" {
		e.finder.Home = deploy.CheckoutOf(first.File)
	}
	for _, object := range options.Target.Cluster {
		e.held[e.keyOf(object, homeCluster)] = object
	}
	e.meet(objects, nil)
	e.reconcileAll(ctx)
	e.awaitNeighbours()
	e.reconcileAll(ctx)
	return e.platform()
}

func (e *expansion) keyOf(object manifest.Object, cluster string) key {
	return key{cluster, object.Kind(), object.Namespace(e.Target.Namespace), object.Name()}
}

// meet takes note of objects on their cluster. Of a declaration in the input, the form that a parent gives it stands.
func (e *expansion) meet(objects []manifest.Object, parent *unit) {
	cluster := homeCluster
	if parent != nil {
		cluster = parent.target
	}
	for _, object := range objects {
		at := e.keyOf(object, cluster)
		e.known[at] = object
		if syncs(object) {
			var source manifest.Object
			source, object = madeBy(object, at.namespace)
			at, e.synced[e.keyOf(source, cluster)] = e.keyOf(object, cluster), source
		}
		switch earlier := e.byKey[at]; {
		case !IsDeclaration(object):
		case earlier == nil && parent != nil && (len(e.units) >= maxUnits || parent.depth() >= maxDepth):
			parent.LeaveOut(fmt.Errorf("its %s is past the limit of %d declarations, nested %d deep", at, maxUnits, maxDepth))
		case earlier == nil:
			e.byKey[at] = newUnit(at, object, parent)
			e.units = append(e.units, e.byKey[at])
		case earlier.isRivalledBy(object, parent):
			e.rivals[at] = object.File
		case !earlier.done && earlier.parent == nil:
			*earlier = *newUnit(at, object, parent)
		}
	}
}

func (e *expansion) reconcileAll(ctx context.Context) {
	for units := e.next(); len(units) > 0 && ctx.Err() == nil; units = e.next() {
		deploy.Each(units, func(u *unit) {
			render := e.install
			if u.Kind == kustomizationKind {
				render = e.build
			}
			if err := render(ctx, u); err != nil {
				u.LeaveOut(err)
			}
			u.done = true
		})
		for _, u := range units {
			e.meet(u.Objects, u)
		}
	}
}

// next gives what to render now: one Kustomization, since it may patch others, or else HelmReleases.
// Those that lack something come after those that may bring it.
func (e *expansion) next() []*unit {
	var (
		best  []*unit
		least int
	)
	for _, u := range e.units {
		if u.done {
			continue
		}
		if turn := e.turn(u); best == nil || turn < least {
			best, least = []*unit{u}, turn
		} else if turn == least && u.Kind == helmReleaseKind {
			best = append(best, u)
		}
	}
	return best
}

func (e *expansion) turn(u *unit) int {
	const (
		root = iota
		ready
		lacksVariables
		lacksVariablesAndWaits
		readyRelease
		lacksValues
		lacksSource
	)
	lacks := func(references []any) bool {
		return slices.ContainsFunc(references, func(reference any) bool {
			_, found := e.find(u.reference(reference))
			return !found
		})
	}
	switch {
	case u.Kind == helmReleaseKind && lacks(manifest.List(u.spec, "valuesFrom")):
		return lacksValues
	case u.Kind == helmReleaseKind:
		return readyRelease
	case !e.hasSource(u.reference(u.spec["sourceRef"])):
		return lacksSource
	case u.parent == nil && ManagesItself(u.declaration):
		return root
	case !lacks(manifest.List(u.spec, "postBuild", "substituteFrom")):
		return ready
	case slices.ContainsFunc(e.dependencies(u), func(other *unit) bool { return !other.done }):
		return lacksVariablesAndWaits
	default:
		return lacksVariables
	}
}

// awaitNeighbours makes due again the charts that wait for another's CRDs.
func (e *expansion) awaitNeighbours() {
	e.lacksCharts = slices.ContainsFunc(e.units, func(u *unit) bool { return len(u.Absent) > 0 })
	served := map[*unit][]string{}
	for _, cluster := range e.clusters() {
		neighbours := e.deployedTo(cluster)
		for _, u := range e.units {
			if u.target == cluster {
				served[u] = u.Awaited(neighbours)
			}
		}
	}
	for u, apis := range served {
		if apis != nil || e.lacksCharts && u.Refused {
			*u = *newUnit(u.key, u.declaration, u.parent)
			u.served = apis
		}
	}
}

// dependencies gives the units that a unit's dependsOn names, as far as they are known.
func (e *expansion) dependencies(u *unit) []*unit {
	var found []*unit
	for _, entry := range manifest.List(u.spec, "dependsOn") {
		at := u.reference(entry)
		if at.kind = cmp.Or(at.kind, u.Kind); e.byKey[at] != nil {
			found = append(found, e.byKey[at])
		}
	}
	return found
}

func (e *expansion) find(at key) (manifest.Object, bool) {
	if object, found := e.known[at]; found {
		return object, true
	}
	object, found := e.held[at]
	return object, found
}
