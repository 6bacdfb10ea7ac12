package argocd

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/reads"
)

// describe gives the policy its entry of context.applications. document is the index of the declaring object.
func (a *application) describe(document int) table {
	sources := []any{}
	for _, source := range sourcesOf(a.body["spec"]) {
		sources = append(sources, table{
			"repository": safefs.Address(manifest.Text(source, "repoURL")),
			"chart":      manifest.Text(source, "chart"),
			"revision":   manifest.Text(source, "targetRevision"),
		})
	}
	described := overlay(a.Describe(), table{
		"document":   document,
		"sources":    sources,
		"syncPolicy": overlay(manifest.Table(a.body, "spec", "syncPolicy"), nil),
		"absentKeys": overlay(a.absentKeys, nil),
		"assumed":    a.assumptions(),
		// A cluster's labels mostly give names, under which a fault stays one.
		"uncertain": false,
	})
	if a.declarer.parent != nil {
		described["parent"] = a.declarer.parent.name()
	}
	return described
}

// noteAbsentKeys records which values are set for the dependencies that could not be rendered, but not to what.
func (a *application) noteAbsentKeys(loaded *chart.Chart, values table) {
	for _, name := range loaded.Absent() {
		given := overlay(manifest.Table(loaded.Helm().Values, name), manifest.Table(values, name))
		maps.DeleteFunc(given, func(_ string, value any) bool { return value == nil || value == "" || value == false })
		a.absentKeys = overlay(a.absentKeys, table{name: slices.Sorted(maps.Keys(given))})
	}
}

// describeDeclarations gives the policy context.declarations: for each declaring object, the values that no chart reads.
func (e *expansion) describeDeclarations(documents map[*declaration]int) []any {
	described := []any{}
	for _, d := range e.declarations {
		if document, present := documents[d]; present && !d.described {
			d.described = true
			described = append(described, table{"document": document, "unreadValues": e.unreadValues(d)})
		}
	}
	return described
}

// unreadValues lists the keys of a declaration's valuesObject that none of its charts reads, on any cluster.
func (e *expansion) unreadValues(d *declaration) []any {
	spec, path := manifest.Field(d.object.Body, "spec"), []any{"spec"}
	if d.object.Kind() == "ApplicationSet" {
		spec, path = manifest.Field(spec, "template", "spec"), []any{"spec", "template", "spec"}
	}
	found := []any{}
	for index, source := range sourcesOf(spec) {
		field := []any{"source"}
		if len(manifest.List(spec, "sources")) > 0 {
			field = []any{"sources", index}
		}
		values := manifest.Table(source, "helm", "valuesObject")
		for _, key := range e.unreadKeys(d, index, values) {
			at := slices.Concat(path, field, []any{"helm", "valuesObject"})
			for _, step := range key {
				at = append(at, step)
			}
			found = append(found, table{"key": strings.Join(key, "."), "path": at})
		}
	}
	return found
}

func (e *expansion) unreadKeys(d *declaration, source int, values table) [][]string {
	var readers []*reads.Chart
	for _, app := range e.all {
		if app.declarer != d {
			continue
		}
		if app.unopened {
			return nil
		}
		if reader, isChart := app.charts[source]; isChart {
			readers = append(readers, reader)
		}
	}
	if len(readers) == 0 || len(reads.Unread(readers, values)) == 0 {
		return nil
	}
	for _, folder := range d.siblings {
		resolved, _ := safefs.Real(folder)
		if slices.ContainsFunc(e.all, func(app *application) bool { return app.declarer == d && slices.Contains(app.Inputs, resolved) }) {
			continue
		}
		sibling, err := chart.Load(folder, chart.Options{})
		if err != nil {
			return nil
		}
		readers = append(readers, reads.Of(sibling.Helm(), nil))
	}
	return reads.Unread(readers, values)
}

// siblingCharts returns the charts that a set's directory patterns can match, whatever their parameters are.
func siblingCharts(spec table, home safefs.Checkout) []string {
	var patterns []any
	leaves(spec["generators"], nil, func(path []string, leaf any) {
		pattern, _ := leaf.(string)
		if slices.Contains(path, "directories") && strings.Contains(pattern, "{{") {
			patterns = append(patterns, table{"path": plainTag.ReplaceAllString(pattern, "*")})
		}
	})
	if home.Root == "" {
		return nil
	}
	folders, _ := matchDirectories(home, patterns)
	var charts []string
	for _, folder := range folders {
		if folder = filepath.Join(home.Root, folder); hasChart(folder) && home.Holds(folder) {
			charts = append(charts, folder)
		}
	}
	return charts
}

func hasChart(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "Chart.yaml"))
	return err == nil
}
