package argocd

import (
	"errors"
	"fmt"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/reads"
)

// declaration is an Application or ApplicationSet object, and where it was met.
type declaration struct {
	object manifest.Object
	// host is the cluster that holds the object, and parent the Application that deploys it, if any.
	host         string
	parent       *application
	repositories repositories
	// siblings are the charts that the set would also deploy to clusters that were not given.
	siblings []string
	// described is set once a release has reported on the object, which every cluster of a set shares.
	described bool
}

// application is one Application, written out or generated, and then what it deploys.
type application struct {
	body     table
	declarer *declaration
	cluster  string
	assumed  []assumption

	deploy.Unit
	// absentKeys lists, for each absent dependency, the top-level values that it is given.
	absentKeys table
	// charts holds what each Helm source reads, by its index among the sources.
	charts map[int]*reads.Chart
	// unopened is set if a source could not be looked at.
	unopened bool
}

// IsDeclaration reports whether object is an Argo CD Application or ApplicationSet.
func IsDeclaration(object manifest.Object) bool {
	return object.Group() == "argoproj.io" && (object.Kind() == "Application" || object.Kind() == "ApplicationSet")
}

func (a *application) name() string { return manifest.Text(a.body, "metadata", "name") }

func (a *application) namespace() string {
	return manifest.Text(a.body, "spec", "destination", "namespace")
}

// sourcesOf returns the sources in an Application's spec. Argo CD ignores `source` beside `sources`.
func sourcesOf(spec any) []table {
	var sources []table
	for _, source := range manifest.List(spec, "sources") {
		sources = append(sources, manifest.Table(source))
	}
	for _, single := range []table{manifest.Table(spec, "source"), manifest.Table(spec, "sourceHydrator", "drySource")} {
		if len(sources) == 0 && single != nil {
			sources = append(sources, single)
		}
	}
	return sources
}

// applications returns what a declaration stands for. An error in one generator leaves the others' results.
func (e *expansion) applications(d *declaration) ([]*application, []error) {
	if d.object.Kind() == "Application" {
		return []*application{{body: d.object.Body, declarer: d}}, nil
	}
	spec := manifest.Table(d.object.Body, "spec")
	style, err := newStyle(spec["goTemplate"] == true, stringList(manifest.List(spec, "goTemplateOptions")))
	if err != nil {
		return nil, []error{err}
	}
	generators := manifest.List(spec, "generators")
	if len(generators) == 0 {
		return nil, []error{errors.New("it has no generators")}
	}
	clusters, err := clustersFor(spec, e.clusters)
	if err != nil {
		return nil, []error{err}
	}
	g := generation{style: style, repositories: d.repositories, clusters: clusters, passOver: e.passOver}
	d.siblings = siblingCharts(spec, d.repositories.Home)
	var (
		all    []*application
		faults []error
	)
	for _, generator := range generators {
		made, err := g.generate(d, manifest.Table(generator))
		all = append(all, made...)
		if err != nil {
			faults = append(faults, err)
		}
	}
	if len(all)+len(faults) == 0 {
		faults = append(faults, errors.New(
			"it generates no Application; compare its selectors and paths with the repository and the cluster Secrets in --cluster"))
	}
	return all, faults
}

func (g generation) generate(d *declaration, generator table) ([]*application, error) {
	sets, err := g.params(generator, nil)
	if err != nil {
		return nil, err
	}
	spec := manifest.Table(d.object.Body, "spec")
	_, own, _ := kindOf(generator)
	template := overlay(manifest.Table(spec, "template"), withoutBlanks(manifest.Table(own, "template")))
	var made []*application
	for _, params := range sets {
		body, err := g.fillTable(template, params)
		if err != nil {
			return made, fmt.Errorf("template: %w", err)
		}
		if body, err = g.patch(body, manifest.Text(spec, "templatePatch"), params); err != nil {
			return made, fmt.Errorf("templatePatch: %w", err)
		}
		made = append(made, &application{body: body, declarer: d, assumed: assumptionsIn(body)})
	}
	return made, nil
}

func (g generation) patch(body table, source string, params table) (table, error) {
	text, err := g.text(source, params)
	if err != nil {
		return nil, err
	}
	patch, err := fromYAML[table](text)
	return mergePatch(body, patch), err
}
