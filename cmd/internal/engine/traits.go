package engine

import (
	"slices"

	"scopecheck/cmd/internal/library"
	"scopecheck/cmd/internal/manifest"
	"scopecheck/cmd/internal/release"
)

// Previous is the trait of an evaluation that compares two renders.
const Previous = "previous"

// traits are the words that a rule's only_with may list: "previous", "cluster", and
// "kind.KIND", "annotation.KEY", "facts.KEY", "context.KEY" and "settings.KEY".
type traits map[string]bool

func newTraits(names ...string) traits {
	present := traits{}
	for _, name := range names {
		present[name] = true
	}
	return present
}

func traitsOf(rel release.Release) traits {
	present := traits{"cluster": len(rel.Cluster) > 0}
	present.addKeys("context.", rel.Context)
	present.addKeys("settings.", rel.Settings)
	for _, object := range slices.Concat(rel.Objects, rel.Cluster) {
		present["kind."+object.Kind()] = true
		present.addKeys("facts.", object.Facts)
		present.addKeys("annotation.", manifest.Table(object.Body, "metadata", "annotations"))
	}
	return present
}

func (t traits) addKeys(prefix string, table map[string]any) {
	for key := range table {
		t[prefix+key] = true
	}
}

func (t traits) admit(rule library.Rule) bool {
	return len(rule.OnlyWith) == 0 || slices.ContainsFunc(rule.OnlyWith, func(name string) bool { return t[name] })
}
