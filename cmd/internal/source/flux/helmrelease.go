package flux

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/kustomize"
)

// located is a HelmRelease's chart on this machine.
type located struct {
	path string
	// wanted is the chart of a Helm repository or a registry that it stands for.
	wanted release.Remote
	// spec is that of its HelmChart, whose valuesFiles lie in source.
	spec   any
	source tree
}

func (e *expansion) locate(u *unit) (found located, err error) {
	owner, at := u.key, u.reference(u.spec["chartRef"])
	found.spec = manifest.Field(u.spec, "chart", "spec")
	if at.kind == "HelmChart" {
		object, isKnown := e.source(at)
		if !isKnown {
			return found, absentSource(at)
		}
		owner, found.spec = at, object.Body["spec"]
	}
	if found.spec != nil {
		at = owner.reference(manifest.Field(found.spec, "sourceRef"))
	}
	name := manifest.Text(found.spec, "chart")
	switch source, isKnown := e.source(at); {
	case at.kind == "HelmRepository":
		found.wanted = release.Remote{URL: remoteOf(source).URL, Chart: name, Version: filled(found.spec, "version")}
		if found.path, err = e.finder.Chart(found.wanted); err != nil && !isKnown {
			err = absentSource(at)
		}
	case at.kind == ociKind && isKnown:
		found.wanted = remoteOf(source)
		found.path, err = e.finder.Chart(found.wanted)
	default:
		e.sources.Lock()
		defer e.sources.Unlock()
		if found.source = e.open(at); found.source.err != nil {
			return found, found.source.err
		}
		found.path, err = found.source.file(name)
		return found, err
	}
	found.source = tree{Checkout: safefs.Checkout{Root: found.path}}
	return found, err
}

// install makes a HelmRelease's objects, as the helm controller does on a new cluster.
func (e *expansion) install(ctx context.Context, u *unit) error {
	found, err := e.locate(u)
	if err != nil {
		u.Absent = append(u.Absent, u.name, cmp.Or(found.wanted.Chart, path.Base(found.wanted.URL)))
		return err
	}
	defaults, err := found.valuesFiles(u)
	if err != nil {
		return err
	}
	install := manifest.Table(u.spec, "install")
	loaded, err := u.Load(found.path, found.wanted, e.Mappings, chart.Options{
		ReleaseName: u.releaseName(), Namespace: u.Namespace, HelmVersion: e.NewestHelm(), IsUpgrade: e.Target.IsUpgrade,
		KubeVersion: e.Target.KubeVersion, APIVersions: slices.Concat(e.Target.APIVersions, u.served), Cluster: e.Target.Cluster,
		SkipSchema: install["disableSchemaValidation"] == true, Defaults: defaults,
	})
	if err != nil {
		return err
	}
	values, err := e.valuesOf(u)
	if err != nil {
		return err
	}
	rendered, err := u.Render(ctx, loaded, values)
	if err != nil {
		return e.excused(err)
	}
	skipsCRDs := install["skipCRDs"] == true || install["crds"] == "Skip"
	skipsHooks := install["disableHooks"] == true && manifest.Field(u.spec, "upgrade", "disableHooks") == true
	objects, err := u.postRender(ctx, found.path, slices.DeleteFunc(rendered.Objects, func(object manifest.Object) bool {
		return skipsCRDs && deploy.IsFromCRDFolder(object, found.path) || skipsHooks && deploy.HookEvents(object) != "" ||
			deploy.IsTest(object) && manifest.Field(u.spec, "test", "enable") != true
	}))
	u.lookups = rendered.Lookups
	u.Add(objects)
	return err
}

var asksForAPI = regexp.MustCompile(`CRD|CustomResourceDefinition|\.[a-z]+/v\d`)

// excused takes the blame off a chart that insists on an API, which may come from one that is not on this machine.
func (e *expansion) excused(err error) error {
	if refusal, isRefusal := errors.AsType[*chart.RefusalError](err); isRefusal && e.lacksCharts && asksForAPI.MatchString(refusal.Reason) {
		return deploy.NotFollowedError(fmt.Sprintf("it may need the CRDs of a chart that was not read (%v)", err))
	}
	return err
}

// releaseName is the helm controller's, which ends a name that is too long for Helm with its hash.
func (u *unit) releaseName() string {
	const longest, hashed = 53, 12
	name := u.name
	if target := manifest.Text(u.spec, "targetNamespace"); target != "" {
		name = target + "-" + name
	}
	if name = cmp.Or(manifest.Text(u.spec, "releaseName"), name); len(name) <= longest {
		return name
	}
	return fmt.Sprintf("%s-%x", name[:longest-hashed-1], sha256.Sum256([]byte(name)))[:longest]
}

// postRender applies the postRenderers in turn. They never see crds/, and see hooks unless told otherwise.
func (u *unit) postRender(ctx context.Context, chartPath string, objects []manifest.Object) ([]manifest.Object, error) {
	var passed, untouched []manifest.Object
	for _, object := range objects {
		if deploy.IsFromCRDFolder(object, chartPath) || deploy.HookEvents(object) != "" && u.spec["postRenderStrategy"] == "nohooks" {
			untouched = append(untouched, object)
		} else {
			passed = append(passed, object)
		}
	}
	for i, renderer := range manifest.List(u.spec, "postRenderers") {
		changes, err := readEdits(manifest.Field(renderer, "kustomize"))
		if err == nil {
			var kustomization types.Kustomization
			changes.apply(&kustomization)
			passed, err = kustomize.Transform(ctx, passed, kustomization)
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d of postRenderers: %w", i+1, err)
		}
	}
	return append(untouched, passed...), nil
}
