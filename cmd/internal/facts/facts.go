// Package facts parses for the policy what Rego cannot: mounted configuration, shell scripts and PromQL.
// It judges nothing.
package facts

import (
	"maps"

	"scopecheck/cmd/internal/release"
)

// Gather gives each workload of the release a fresh Facts map, keeping what other sources put there.
// It may be called on several releases at once; what they have in common is parsed once.
func Gather(rel *release.Release, custom ...WorkloadKind) {
	stores := indexStores(rel)
	for i := range rel.Objects {
		object := &rel.Objects[i]
		spec := podSpec(*object, custom)
		if spec == nil {
			continue
		}
		gathered := pod{spec: spec, namespace: object.Namespace(rel.Namespace), stores: stores}.facts()
		fresh := make(map[string]any, len(object.Facts)+len(gathered))
		maps.Copy(fresh, object.Facts)
		maps.Copy(fresh, gathered)
		object.Facts = fresh
	}
}
