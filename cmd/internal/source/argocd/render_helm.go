package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
	"scopecheck/cmd/internal/source/reads"
)

func (r renderer) helm(ctx context.Context, s source) ([]manifest.Object, error) {
	settings := manifest.Table(s.fields, "helm")
	apiVersions := r.apiVersions
	if own := stringList(manifest.List(settings, "apiVersions")); len(own) > 0 {
		apiVersions = own
	}
	// No Cluster: under Argo CD a template's lookup finds nothing.
	loaded, err := r.app.Load(s.folder, s.wanted, r.options.Mappings, chart.Options{
		ReleaseName: cmp.Or(manifest.Text(settings, "releaseName"), r.app.name()),
		Namespace:   cmp.Or(manifest.Text(settings, "namespace"), r.app.namespace()),
		KubeVersion: cmp.Or(manifest.Text(settings, "kubeVersion"), r.options.Target.KubeVersion),
		APIVersions: apiVersions,
		HelmVersion: r.options.NewestHelm(),
		SkipSchema:  settings["skipSchemaValidation"] == true,
	})
	if err != nil {
		return nil, err
	}
	values, err := r.helmValues(s, settings)
	if err != nil {
		return nil, err
	}
	values = overlay(values, r.options.Values)
	r.app.charts[s.index] = reads.Of(loaded.Helm(), values)
	r.app.noteAbsentKeys(loaded, values)
	rendered, err := r.app.Render(ctx, loaded, values)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rendered.Objects, func(object manifest.Object) bool {
		return settings["skipCrds"] == true && deploy.IsFromCRDFolder(object, s.folder)
	}), nil
}

// helmValues merges a source's values, weakest first: valueFiles, valuesObject or else values, and parameters.
func (r renderer) helmValues(s source, settings table) (table, error) {
	values, err := r.valueFiles(s, settings)
	if err != nil {
		return nil, err
	}
	inline := table{}
	if object := settings["valuesObject"]; object != nil {
		// Helm would read it from a file, and so see every number as a float.
		err = decode(object, &inline)
	} else {
		inline, err = r.options.NewestHelm().ParseValues([]byte(manifest.Text(settings, "values")))
	}
	if err != nil {
		return nil, fmt.Errorf("helm values: %w", err)
	}
	values = overlay(values, inline)
	return values, r.setParameters(s, settings, values)
}

func (r renderer) valueFiles(s source, settings table) (table, error) {
	entries := stringList(manifest.List(settings, "valueFiles"))
	values := table{}
	for _, entry := range entries {
		repository, name, err := r.resolve(s, entry)
		if err != nil {
			return nil, fmt.Errorf("the values file %s: %w", safefs.Address(entry), err)
		}
		for _, name := range r.matchValueFiles(s, repository, name, entries) {
			text, err := readInside(repository, name)
			if errors.Is(err, fs.ErrNotExist) && settings["ignoreMissingValueFiles"] == true {
				continue
			}
			var layer table
			if err == nil {
				layer, err = r.options.NewestHelm().ParseValues(text)
			}
			if err != nil {
				return nil, fmt.Errorf("the values file %s: %w", name, err)
			}
			values = overlay(values, layer)
		}
	}
	return values, nil
}

// matchValueFiles expands a pattern among valueFiles. A file that is also listed by name keeps that place.
func (r renderer) matchValueFiles(s source, repository safefs.Checkout, name string, entries []string) []string {
	pattern, err := compileGlob(name, oneSegment)
	if err != nil || !strings.ContainsAny(name, globMarks) {
		return []string{name}
	}
	files, err := filesUnder(repository, fixedFolder(name))
	matches := slices.DeleteFunc(files, func(file string) bool { return !pattern.MatchString(file) })
	if err != nil || len(matches) == 0 {
		return []string{name}
	}
	return slices.DeleteFunc(matches, func(file string) bool {
		return slices.ContainsFunc(entries, func(entry string) bool {
			_, listed, _ := r.resolve(s, entry)
			return listed == file
		})
	})
}

// resolve finds a file that a source names: from its folder, from its repository's root (/...), or from another source's ($ref/...).
func (r renderer) resolve(s source, entry string) (safefs.Checkout, string, error) {
	if strings.Contains(entry, "://") {
		file, err := deploy.Fetched(release.Remote{URL: entry, File: true})
		return safefs.Checkout{Root: filepath.Dir(file)}, filepath.Base(file), err
	}
	first, rest, _ := strings.Cut(entry, "/")
	for _, other := range sourcesOf(r.app.body["spec"]) {
		if ref := manifest.Text(other, "ref"); ref != "" && first == "$"+ref {
			repository, err := r.app.declarer.repositories.git(manifest.Text(other, "repoURL"), manifest.Text(other, "targetRevision"))
			return repository, path.Join(".", r.expandEnv(s, rest)), err
		}
	}
	if strings.HasPrefix(first, "$") && r.expandEnv(s, first) == "" {
		return s.repository, "", fmt.Errorf("no source has the ref %s", first[1:])
	}
	name := r.expandEnv(s, entry)
	if path.IsAbs(name) {
		return s.repository, path.Join(".", name), nil
	}
	return s.repository, path.Join(s.path, name), nil
}

var bareComma = regexp.MustCompile(`\\?,`)

// setParameters applies parameters as --set, then as --set-string, then fileParameters as --set-file.
func (r renderer) setParameters(s source, settings, values table) error {
	for _, forceString := range []bool{false, true} {
		for _, parameter := range manifest.List(settings, "parameters") {
			if (manifest.Field(parameter, "forceString") == true) != forceString {
				continue
			}
			name, value := manifest.Text(parameter, "name"), r.expandEnv(s, manifest.Text(parameter, "value"))
			if !strings.HasPrefix(value, "{") || !strings.HasSuffix(value, "}") {
				value = bareComma.ReplaceAllLiteralString(value, `\,`)
			}
			parse := strvals.ParseInto
			if forceString {
				parse = strvals.ParseIntoString
			}
			if parse(name+"="+value, values) != nil {
				return fmt.Errorf("the parameter %s cannot be set", name)
			}
		}
	}
	for _, parameter := range manifest.List(settings, "fileParameters") {
		name := manifest.Text(parameter, "name")
		err := strvals.ParseIntoFile(name+"=file", values, func([]rune) (any, error) {
			repository, file, err := r.resolve(s, manifest.Text(parameter, "path"))
			if err != nil {
				return nil, err
			}
			text, err := readInside(repository, file)
			return string(text), err
		})
		if err != nil {
			return fmt.Errorf("the file parameter %s: %w", name, err)
		}
	}
	return nil
}
