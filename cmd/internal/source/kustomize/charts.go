package kustomize

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/deploy"
)

// inflate replaces a kustomization's helmCharts by their objects, which kustomize would have Helm render.
func (d *guardedDisk) inflate(k *types.Kustomization, file string) {
	older, globals := types.SplitHelmParameters(k.HelmChartInflationGenerator)
	if k.HelmGlobals != nil {
		globals = *k.HelmGlobals
	}
	folder := filepath.Dir(file)
	for _, wanted := range slices.Concat(k.HelmCharts, older) {
		wanted.Namespace = cmp.Or(wanted.Namespace, k.Namespace)
		unit := &deploy.Unit{File: d.shown(file), Label: "helmCharts " + wanted.Name}
		objects, err := d.render(unit, wanted, folder, filepath.Join(folder, cmp.Or(globals.ChartHome, types.HelmDefaultHome)))
		if err != nil {
			unit.LeaveOut(err)
		}
		d.leaveOut(unit.Unread...)
		d.inputs = append(d.inputs, unit.Inputs...)
		for _, object := range objects {
			k.Resources = append(k.Resources, d.add(folder, madeFile{object: &object}))
		}
	}
	k.HelmCharts, k.HelmChartInflationGenerator = nil, nil
}

func (d *guardedDisk) render(unit *deploy.Unit, wanted types.HelmChart, folder, home string) ([]manifest.Object, error) {
	for _, name := range append(slices.Clone(wanted.AdditionalValuesFiles), wanted.ValuesFile) {
		if name != "" {
			unit.Consume(filepath.Join(folder, name))
		}
	}
	path, remote, err := d.findChart(wanted, home)
	if err != nil {
		return nil, err
	}
	options := chart.Options{
		ReleaseName: wanted.ReleaseName, Namespace: wanted.Namespace, HelmVersion: d.Target.HelmVersion,
		KubeVersion: cmp.Or(wanted.KubeVersion, d.Target.KubeVersion), APIVersions: slices.Concat(wanted.ApiVersions, d.Target.APIVersions),
	}
	loaded, err := unit.Load(path, remote, d.Mappings, options)
	if err != nil {
		return nil, err
	}
	values, err := d.valuesOf(wanted, folder, loaded.Helm().Values)
	if err != nil {
		return nil, err
	}
	rendered, err := unit.Render(d.ctx, loaded, values)
	return slices.DeleteFunc(rendered.Objects, func(object manifest.Object) bool {
		return !wanted.IncludeCRDs && deploy.IsFromCRDFolder(object, path) ||
			wanted.SkipTests && deploy.IsTest(object) || wanted.SkipHooks && deploy.HookEvents(object) != ""
	}), err
}

// findChart prefers a copy beside the kustomization, as kustomize does.
func (d *guardedDisk) findChart(wanted types.HelmChart, home string) (string, release.Remote, error) {
	if wanted.Version != "" && wanted.Repo != "" {
		home = filepath.Join(home, wanted.Name+"-"+wanted.Version)
	}
	if local := filepath.Join(home, wanted.Name); d.Files == nil && d.holds(local) && d.IsDir(local) {
		return d.shown(local), release.Remote{}, nil
	}
	remote := release.Remote{URL: wanted.Repo, Chart: wanted.Name, Version: wanted.Version}
	path, err := deploy.Finder{Mappings: d.Mappings}.Chart(remote)
	return path, remote, err
}

func (d *guardedDisk) valuesOf(wanted types.HelmChart, folder string, defaults map[string]any) (values map[string]any, err error) {
	base := defaults
	if wanted.ValuesFile != "" {
		if base, err = d.valuesFile(folder, wanted.ValuesFile); err != nil {
			return nil, err
		}
		values = base
	}
	switch inline := wanted.ValuesInline; {
	case len(inline) == 0:
	case wanted.ValuesMerge == "replace":
		values = inline
	case wanted.ValuesMerge == "merge":
		values = chart.Overlay(inline, base)
	default:
		values = chart.Overlay(values, inline)
	}
	for _, name := range wanted.AdditionalValuesFiles {
		layer, err := d.valuesFile(folder, name)
		if err != nil {
			return nil, err
		}
		values = chart.Overlay(values, layer)
	}
	return values, nil
}

func (d *guardedDisk) valuesFile(folder, name string) (values map[string]any, err error) {
	file := filepath.Join(folder, name)
	if remoteEntry.MatchString(name) {
		fetched, err := deploy.Fetched(release.Remote{URL: name, File: true})
		if err != nil {
			return nil, err
		}
		file = filepath.Join(folder, d.add(folder, madeFile{real: fetched}))
	}
	text, err := d.ReadFile(file)
	if err == nil {
		values, err = d.Target.HelmVersion.ParseValues(text)
	}
	if err != nil {
		return nil, fmt.Errorf("the values file %s: %w", filepath.Base(file), err)
	}
	return values, nil
}
