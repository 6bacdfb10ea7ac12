package engine

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/policy/library"
)

// Previous is the trait of an evaluation that compares two renders.
const Previous = "previous"

// traits are the words that a rule's only_with may list: "previous", "cluster", "custom-resource" (one beside its CRD), and
// "kind.KIND", "annotation.KEY", "facts.KEY", "context.KEY", "settings.KEY" and "app.NAME" (in a pod's name label or image).
type traits map[string]bool

func newTraits(names ...string) traits {
	present := traits{}
	for _, name := range names {
		present[name] = true
	}
	return present
}

func traitsOf(rel release.Release, context ast.Object) traits {
	present := traits{"cluster": len(rel.Cluster) > 0}
	for _, key := range context.Keys() {
		present["context."+string(key.Value.(ast.String))] = true
	}
	present.addKeys("settings.", rel.Settings)
	for _, object := range slices.Concat(rel.Objects, rel.Cluster) {
		present["kind."+object.Kind()] = true
		present["app."+manifest.Text(object.Body, "spec", "template", "metadata", "labels", "app.kubernetes.io/name")] = true
		present.addKeys("facts.", object.Facts)
		present.addKeys("annotation.", manifest.Table(object.Body, "metadata", "annotations"))
	}
	present["custom-resource"] = slices.ContainsFunc(rel.Objects, func(crd manifest.Object) bool {
		return crd.Kind() == "CustomResourceDefinition" && present["kind."+manifest.Text(crd.Body, "spec", "names", "kind")]
	})
	return present
}

// addMentioned guesses at the kinds and annotations that templates will write.
func (t traits) addMentioned(rules []library.Rule, texts []string) {
	spelling := strings.NewReplacer("kind.", "kind: ", "annotation.", "")
	for _, rule := range rules {
		for _, name := range rule.OnlyWith {
			if written := spelling.Replace(name); written != name && !t[name] {
				t[name] = slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, written) })
			}
		}
	}
}

func (t traits) addImages(images []string) {
	for _, image := range images {
		for name := range strings.SplitSeq(image, "/") {
			t["app."+name] = true
		}
	}
}

func (t traits) addKeys(prefix string, table map[string]any) {
	for key := range table {
		t[prefix+key] = true
	}
}

func (t traits) admit(rule library.Rule) bool {
	return len(rule.OnlyWith) == 0 || slices.ContainsFunc(rule.OnlyWith, func(name string) bool { return t[name] })
}
