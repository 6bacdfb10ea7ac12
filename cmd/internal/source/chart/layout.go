package chart

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/source/chart/interp"
)

// layout is a chart with one choice of its subcharts, ready to render.
type layout struct {
	root *helm.Chart
	set  *interp.Set
	// templates are those that write output, in the order in which helm runs them.
	templates []*Template
	crds      []*crdFile
	// helm3Error is set if a template names a function that only Helm 4 has.
	helm3Error *interp.Error
	// capabilities holds a func() (*chartutil.Capabilities, error) for each Helm and list of APIs.
	capabilities sync.Map
}

// layoutFor returns the layout that the user's values choose.
func (c *Chart) layoutFor(values map[string]any) (*layout, error) {
	var choice strings.Builder
	if c.isHelm4() && slices.ContainsFunc(c.parts, func(part *part) bool { return part.hasSeveralDocuments }) {
		choice.WriteString("every document\n")
	}
	if conditions := conditionsOf(c.root); len(c.root.Dependencies()) > 0 {
		describeChoice(&choice, values, "", conditions)
	}
	return once(&c.layouts, choice.String(), func() (*layout, error) { return c.newLayout(values) })
}

// once computes the entry of a cache a single time, however many ask for it together.
func once[T any](cache *sync.Map, key string, compute func() (T, error)) (T, error) {
	entry, _ := cache.LoadOrStore(key, sync.OnceValues(compute))
	return entry.(func() (T, error))()
}

// conditionsOf returns the conditions of all dependencies. Each stands between dots.
func conditionsOf(chart *helm.Chart) []string {
	var conditions []string
	for _, declared := range chart.Metadata.Dependencies {
		for _, path := range switchesOf(declared, nil) {
			conditions = append(conditions, "."+strings.Join(path, ".")+".")
		}
	}
	for _, subchart := range chart.Dependencies() {
		conditions = append(conditions, conditionsOf(subchart)...)
	}
	return conditions
}

// describeChoice writes down those of the user's values that could decide a condition at any depth.
func describeChoice(choice *strings.Builder, values map[string]any, at string, conditions []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		path := at + "." + name
		table, isTable := values[name].(map[string]any)
		decides := func(condition string) bool {
			return strings.HasSuffix(path+".", condition) || !isTable && strings.HasPrefix(condition, path+".")
		}
		if values[name] == nil || slices.ContainsFunc(conditions, decides) {
			fmt.Fprintf(choice, "%q=%#v\n", path, values[name])
		}
		describeChoice(choice, table, path, conditions)
	}
}

func (c *Chart) newLayout(values map[string]any) (*layout, error) {
	built := &layout{root: cloneTree(c.root)}
	if err := c.rereadDefaults(built.root); err != nil {
		return nil, err
	}
	if len(c.root.Dependencies()) > 0 || len(c.absent) > 0 {
		if err := chartutil.ProcessDependenciesWithMerge(built.root, values); err != nil {
			return nil, fmt.Errorf("%s: %w", c.path, err)
		}
	}
	c.addChart(built, built.root, nil)
	// Helm reads deeper files first, so that a parent's define wins over a subchart's.
	slices.SortFunc(built.templates, func(a, b *Template) int {
		return cmp.Or(strings.Count(b.name, "/")-strings.Count(a.name, "/"), strings.Compare(b.name, a.name))
	})
	files := make([]*interp.File, len(built.templates))
	for i, template := range built.templates {
		var err error
		if files[i], err = once(&c.parsed, template.name, template.parse); err != nil {
			return nil, templateError(err, nil)
		}
		template.parsed, built.helm3Error = files[i], cmp.Or(built.helm3Error, files[i].Helm3Error)
	}
	built.set = interp.NewSet(files)
	built.templates = slices.DeleteFunc(built.templates, func(template *Template) bool { return isHelperFile(template.name) })
	return built, nil
}

// rereadDefaults serves a variant whose Helm reads values.yaml otherwise than the one that loaded it.
func (c *Chart) rereadDefaults(chart *helm.Chart) (err error) {
	if part := c.partOf(chart); part.hasSeveralDocuments {
		if chart.Values, err = c.options.HelmVersion.ParseValues(part.valuesText); err != nil {
			return fmt.Errorf("%s: %w", part.shown(valuesFile), err)
		}
	}
	for _, subchart := range chart.Dependencies() {
		if err := c.rereadDefaults(subchart); err != nil {
			return err
		}
	}
	return nil
}

func (c *Chart) addChart(built *layout, chart *helm.Chart, subcharts []string) {
	part, key := c.partOf(chart), &c.top
	for _, name := range subcharts {
		key = key.Child("Subcharts").Child(name)
	}
	built.crds = append(built.crds, part.crds...)
	for _, file := range part.templates {
		built.templates = append(built.templates, &Template{
			File: part.shown(file.Name), name: path.Join(chart.ChartFullPath(), file.Name), text: file.Data,
			basePath: path.Join(chart.ChartFullPath(), "templates"), subcharts: subcharts, key: key, layout: built,
		})
	}
	for _, subchart := range chart.Dependencies() {
		c.addChart(built, subchart, append(slices.Clip(subcharts), subchart.Name()))
	}
}

// cloneTree copies what helm changes when it enables subcharts.
func cloneTree(chart *helm.Chart) *helm.Chart {
	clone, metadata := *chart, *chart.Metadata
	clone.Metadata, metadata.Dependencies = &metadata, nil
	for _, declared := range chart.Metadata.Dependencies {
		metadata.Dependencies = append(metadata.Dependencies, new(*declared))
	}
	clone.SetDependencies()
	for _, subchart := range chart.Dependencies() {
		clone.AddDependency(cloneTree(subchart))
	}
	return &clone
}
