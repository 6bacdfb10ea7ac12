package chart

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart/interp"
)

const (
	maxOutputBytes = 16 << 20
	// maxRenderTime catches what the count of steps cannot: one call of a function that takes very long.
	maxRenderTime = 8 * time.Second
)

var errTooSlow = fmt.Errorf("the schema and templates run for more than %s: %w", maxRenderTime, ErrOverLimit)

// Rendering is a release, and how the templates came to it.
type Rendering struct {
	Release release.Release
	// Values are the user's values, completed with the defaults.
	Values map[string]any
	// Outputs are in the order of their templates' names. After an error they are in the order of execution,
	// and the last is that of the template at fault, if one is.
	Outputs []*Output
}

// Render renders the chart with the user's values, as helm install does.
func (c *Chart) Render(ctx context.Context, values map[string]any) (release.Release, error) {
	rendering, err := c.Trace(ctx, values)
	return rendering.Release, c.Explain(ctx, values, err)
}

// Explain completes an error of Trace for the user, at the cost of some more renders.
func (c *Chart) Explain(ctx context.Context, values map[string]any, err error) error {
	if refusal, ok := errors.AsType[*RefusalError](err); ok {
		return c.withAllMissing(ctx, values, refusal)
	}
	return err
}

// Trace renders the chart, and tells what each template read. It runs only those whose input has changed.
func (c *Chart) Trace(ctx context.Context, values map[string]any) (Rendering, error) {
	rendering := Rendering{Release: c.emptyRelease()}
	layout, render, err := c.prepare(values)
	if err != nil {
		return rendering, err
	}
	rendering.Values = render.Top["Values"].(chartutil.Values)
	rendering.Release.Context.Values = c.watchedIn(rendering.Values)
	run, err := c.executeInTime(ctx, layout, render)
	rendering.Outputs, rendering.Release.Unread = run.outputs, append(rendering.Release.Unread, run.unread...)
	if err != nil {
		return rendering, err
	}
	return rendering, c.collect(&rendering, layout, c.newLineTracer(values))
}

func (c *Chart) watchedIn(values map[string]any) map[string]any {
	watched := map[string]any{}
	for _, key := range c.options.Watched {
		watched[key] = ParsePath(key).In(values)
	}
	// A template may change the values while it runs.
	return interp.Copy(watched)
}

func (c *Chart) emptyRelease() release.Release {
	empty := release.Release{
		Path: c.path, Name: c.options.ReleaseName, Chart: c.root.Name(), Namespace: c.options.Namespace, Cluster: c.options.Cluster,
		Context: release.Context{ChartContext: &release.ChartContext{
			AppVersion: c.root.AppVersion(), KubeVersion: c.options.KubeVersion, Templates: c.wording,
		}},
	}
	empty.HelmMajor, empty.Unread = int(c.options.HelmVersion), slices.Clone(c.remarks)
	for _, dependency := range c.absent {
		empty.Unread = append(empty.Unread, dependency.unread())
	}
	return empty
}

func (c *Chart) prepare(given map[string]any) (*layout, *interp.Render, error) {
	if wanted, have := c.root.Metadata.KubeVersion, c.kubeVersion.Version; wanted != "" && !chartutil.IsCompatibleRange(wanted, have) {
		return nil, nil, &RefusalError{Place: filepath.Join(c.path, chartFile), Reason: fmt.Sprintf(
			"the chart needs Kubernetes %s, not %s; pass another --kube-version", wanted, have)}
	}
	given = Overlay(c.example, given)
	layout, err := c.layoutFor(given)
	if err != nil {
		return nil, nil, err
	}
	if layout.helm3Error != nil && !c.isHelm4() {
		return nil, nil, layout.helm3Error
	}
	values := interp.Copy(given)
	if err := coalesce(layout.root, values, c.isHelm4()); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", c.path, err)
	}
	top := c.dataOf(layout.root, values, c.releaseObject(), c.capabilities(layout))
	return layout, &interp.Render{Set: layout.set, Top: top, Lookup: c.lookup, Absent: c.Absent(), Helm4: c.isHelm4()}, nil
}

// execution is what the templates of one render wrote, and which were left out.
type execution struct {
	outputs []*Output
	unread  []release.Unread
}

func (c *Chart) executeInTime(ctx context.Context, layout *layout, render *interp.Render) (execution, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxRenderTime, errTooSlow)
	defer cancel()
	var run execution
	done := make(chan error, 1)
	go func() { done <- c.execute(ctx, layout, render, &run) }()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return run, err
		}
	case <-ctx.Done():
	}
	return execution{}, fmt.Errorf("%s: %w", c.path, context.Cause(ctx))
}

func (c *Chart) execute(ctx context.Context, layout *layout, render *interp.Render, run *execution) error {
	values, written := render.Top["Values"].(chartutil.Values), 0
	// A schema's references can multiply without end, so it too runs under the limit of time.
	if !c.options.SkipSchema {
		if err := c.validate(layout.root, values, nil, run); err != nil {
			return err
		}
	}
	for _, template := range layout.templates {
		output, err := template.run(ctx, render)
		if c.isForWantOfDependency(err) {
			run.unread = append(run.unread, release.Unread{File: template.File, Cause: fmt.Sprintf(
				"the template needs a dependency that is not in charts/ (%v)", err)})
			continue
		}
		run.outputs = append(run.outputs, output)
		if err != nil {
			return templateError(err, values)
		}
		if written += len(output.text); written > maxOutputBytes {
			return fmt.Errorf("%s: the templates write more than %d MiB: %w", template.File, maxOutputBytes>>20, ErrOverLimit)
		}
	}
	return nil
}

// isForWantOfDependency reports whether a template stopped at a helper or a value that an absent subchart would bring.
func (c *Chart) isForWantOfDependency(err error) bool {
	stopped, ok := errors.AsType[*interp.Error](err)
	if !ok || len(c.absent) == 0 {
		return false
	}
	absent := c.Absent()
	return stopped.Kind == interp.Undefined ||
		stopped.Kind == interp.Broken && slices.ContainsFunc(stopped.Key.Path(), func(name string) bool { return slices.Contains(absent, name) })
}

// collect reads the objects of crds/ and of every output into the release.
func (c *Chart) collect(rendering *Rendering, layout *layout, lines *lineTracer) error {
	for i, output := range rendering.Outputs {
		if err := output.readObjects(&c.options); err != nil {
			rendering.Outputs = rendering.Outputs[:i+1]
			return &outputError{output.Template.File, err, func() []interp.Position { return lines.of(output.Template) }}
		}
	}
	for _, crd := range layout.crds {
		objects, err := crd.objects()
		if err != nil {
			return err
		}
		rendering.Release.Objects = append(rendering.Release.Objects, objects...)
	}
	slices.SortFunc(rendering.Outputs, func(a, b *Output) int { return strings.Compare(a.Template.name, b.Template.name) })
	rendering.Release.Lookups, rendering.Release.MissedAPIs = lookupsOf(rendering.Outputs), missedAPIs(rendering.Outputs)
	for _, output := range rendering.Outputs {
		for i, object := range output.Objects {
			object.Line, object.Lines = 0, lines.finder(output, i)
			rendering.Release.Objects = append(rendering.Release.Objects, object)
		}
	}
	return nil
}
