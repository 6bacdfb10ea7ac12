// Package facts parses for the policy what Rego cannot: mounted configuration, shell scripts and PromQL.
// It judges nothing.
package facts

import (
	"cmp"
	"maps"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
)

// Gather gives each workload of the release, and each faulty PrometheusRule, a fresh Facts map that keeps
// what other sources put there.
// It may be called on several releases at once; what they have in common is parsed once.
func Gather(rel *release.Release, custom ...WorkloadKind) {
	stores, input := indexStores(rel), requests.NewInput(rel)
	for i := range rel.Objects {
		object := &rel.Objects[i]
		if template := podTemplate(*object, custom); template != nil {
			addFacts(object, pod{
				template: template, namespace: object.Namespace(rel.Namespace), stores: stores, input: input,
				release: func() requests.Release { return releaseOf(*object, rel) },
			}.facts())
		} else if problems := ruleProblems(*object); problems != nil {
			addFacts(object, map[string]any{"ruleProblems": problems})
		}
	}
}

func addFacts(object *manifest.Object, gathered map[string]any) {
	fresh := make(map[string]any, len(object.Facts)+len(gathered))
	maps.Copy(fresh, object.Facts)
	maps.Copy(fresh, gathered)
	object.Facts = fresh
}

// releaseOf finds the Helm release of a workload. Among plain manifests, Helm's own marks tell its objects.
func releaseOf(workload manifest.Object, rel *release.Release) requests.Release {
	if rel.Name != "" {
		return requests.Release{Name: rel.Name, Namespace: rel.Namespace, Objects: rel.Objects, Lookups: rel.Lookups}
	}
	name := releaseName(workload)
	return requests.Release{
		Name: name, Namespace: workload.Namespace(rel.Namespace),
		Objects: slices.DeleteFunc(slices.Clone(rel.Objects), func(object manifest.Object) bool { return releaseName(object) != name }),
	}
}

func releaseName(object manifest.Object) string {
	return cmp.Or(
		manifest.Text(object.Body, "metadata", "annotations", "meta.helm.sh/release-name"),
		manifest.Text(object.Body, "metadata", "labels", "app.kubernetes.io/instance"),
	)
}
