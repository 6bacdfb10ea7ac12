package chart

import (
	"path"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
)

// ServedBy lists the APIs that a cluster with these objects serves beside its own, as .Capabilities spells them.
func ServedBy(objects []manifest.Object) []string {
	var apis []string
	for _, object := range objects {
		group := manifest.Text(object.Body, "spec", "group")
		switch {
		case object.Kind() == "CustomResourceDefinition":
			for _, version := range manifest.List(object.Body, "spec", "versions") {
				if manifest.Field(version, "served") == true {
					api := path.Join(group, manifest.Text(version, "name"))
					apis = append(apis, api, path.Join(api, manifest.Text(object.Body, "spec", "names", "kind")))
				}
			}
		case object.Kind() == "APIService" && !kinds.IsGroup(group):
			apis = append(apis, path.Join(group, manifest.Text(object.Body, "spec", "version")))
		}
	}
	return apis
}
