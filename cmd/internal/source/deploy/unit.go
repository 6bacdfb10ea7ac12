package deploy

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
)

// Unit is what one declaration deploys: an Application, a Kustomization, a HelmRelease or a helm_release.
type Unit struct {
	// Kind is the declaration's, and File holds it.
	Kind, File string
	// Name is what findings call it, and Label what starts a sentence about it.
	Name, Label string
	// Namespace takes its objects that name none.
	Namespace string

	Objects   []manifest.Object
	Unread    []release.Unread
	Installed []Installed
	// Inputs are the real paths of the folders and files that it deploys.
	Inputs []string
	// Absent names the charts that it needs and that are not on this machine.
	Absent []string
	// Assumed words the values that the input does not show. Uncertain says that its findings may rest on one.
	Assumed   []string
	Uncertain bool
	// Refused is set if a chart did not render.
	Refused bool

	// missedAPIs lists what its charts looked for in .Capabilities, and did not find.
	missedAPIs []string
}

// Installed is a chart with the values that a declaration gives it.
type Installed struct {
	// Application and Label are those of its Unit.
	Application, Label string
	Chart              *chart.Chart
	Values             map[string]any
}

// LeaveOut records a part that is not checked.
func (u *Unit) LeaveOut(err error) { u.Unread = append(u.Unread, Unread(u.File, u.Label, err)) }

// Include records the parts that a chart or a kustomization left out.
func (u *Unit) Include(parts []release.Unread) {
	for _, part := range parts {
		part.Cause = u.Label + ": " + part.Cause
		u.Unread = append(u.Unread, part)
	}
}

// Consume records that the unit deploys a file or folder.
func (u *Unit) Consume(file string) {
	if resolved, err := safefs.Real(file); err == nil {
		u.Inputs = append(u.Inputs, resolved)
	}
}

// Add takes in objects.
func (u *Unit) Add(objects []manifest.Object) {
	for _, object := range objects {
		object.Application, object.DefaultNamespace = u.Name, u.Namespace
		u.Objects = append(u.Objects, object)
	}
	u.Uncertain = u.Uncertain || len(u.Assumed) > 0 && IsAssumed(skeleton(objects))
}

// Doubt records that values of unknown keys were left out, so that anything in the release may turn out otherwise.
func (u *Unit) Doubt(values string) {
	u.Assumed, u.Uncertain = append(u.Assumed, "nothing from "+values), true
	u.LeaveOut(NotFollowedError("it was checked without " + values))
}

// Complete reports whether all of the unit was read.
func (u *Unit) Complete() bool {
	return !slices.ContainsFunc(u.Unread, func(part release.Unread) bool { return !part.HidesNothing })
}

// Load reads the chart at a path, which stands for what is wanted, if that is remote.
func (u *Unit) Load(path string, wanted release.Remote, mappings Mappings, options chart.Options) (*chart.Chart, error) {
	u.Consume(path)
	options.Dependency, options.OmitCRDSchemas, options.StartsFromExample = mappings.ChartFolder, true, false
	loaded, err := chart.Load(path, options)
	if err != nil {
		return nil, err
	}
	u.Absent = append(u.Absent, loaded.Absent()...)
	u.Include(mappings.Mismatches(loaded.Helm(), wanted, u.File))
	return loaded, nil
}

// Render gives the objects of a chart under values that may hold stand-ins.
func (u *Unit) Render(ctx context.Context, loaded *chart.Chart, values map[string]any) (release.Release, error) {
	rendered, err := loaded.Render(ctx, values)
	u.Include(rendered.Unread)
	u.Refused, u.missedAPIs = u.Refused || err != nil && !errors.Is(err, chart.ErrOverLimit), append(u.missedAPIs, rendered.MissedAPIs...)
	assumed := assumedKeys(values, "")
	if err != nil && (u.Uncertain || len(assumed) > 0) && !errors.Is(err, chart.ErrOverLimit) {
		return rendered, NotFollowedError(fmt.Sprintf("it does not render without the values that the input does not show (%v)", err))
	}
	if err != nil {
		return rendered, err
	}
	rendered.Objects = slices.Clone(rendered.Objects)
	u.Installed = append(u.Installed, Installed{Application: u.Name, Label: u.Label, Chart: loaded, Values: values})
	for _, key := range assumed {
		u.Assumed = append(u.Assumed, key+"="+StandIn)
	}
	// A stand-in counts as true. Where false gives other roles or workloads, it is a switch.
	if len(assumed) > 0 && !u.Uncertain {
		other, err := loaded.Render(ctx, manifest.Table(Rewrite(values, switchedOff)))
		u.Uncertain = err == nil && skeleton(other.Objects) != skeleton(rendered.Objects)
	}
	return rendered, nil
}

// Awaited gives the APIs that the other units of a cluster bring, if this one's charts may come out differently with them.
// Its own do not count: a chart may bring a CRD only where the cluster lacks it.
func (u *Unit) Awaited(cluster []*Unit) []string {
	if !u.Refused && len(u.missedAPIs) == 0 {
		return nil
	}
	var served []string
	for _, other := range cluster {
		if other != u {
			served = append(served, chart.ServedBy(other.Objects)...)
		}
	}
	if !slices.ContainsFunc(served, func(api string) bool { return u.Refused || slices.Contains(u.missedAPIs, api) }) {
		return nil
	}
	return served
}

func switchedOff(text string) any {
	if text == StandIn {
		return false
	}
	return text
}

// Describe gives the policy the unit's entry of context.applications.
func (u *Unit) Describe() map[string]any {
	return map[string]any{
		"kind": u.Kind, "namespace": u.Namespace, "complete": u.Complete(), "uncertain": u.Uncertain,
		"absent": append([]string{}, u.Absent...), "assumed": append([]string{}, u.Assumed...),
	}
}

// IsFromCRDFolder reports whether an object of the chart at a path lies in a crds/ folder.
func IsFromCRDFolder(object manifest.Object, chartPath string) bool {
	inChart := filepath.ToSlash(strings.TrimPrefix(object.File, chartPath))
	return strings.Contains(inChart, "crds/") && !strings.Contains(inChart, "templates/")
}

// HookEvents gives the events at which Helm runs an object as a hook, as one text.
func HookEvents(object manifest.Object) string {
	return manifest.Text(object.Body, "metadata", "annotations", "helm.sh/hook")
}

// IsTest reports whether only `helm test` makes an object.
func IsTest(object manifest.Object) bool {
	events := HookEvents(object)
	return strings.Contains(events, "test") && !strings.Contains(events, "pre-") && !strings.Contains(events, "post-")
}
