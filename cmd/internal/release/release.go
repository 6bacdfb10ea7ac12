// Package release holds the unit that the policy judges: objects that are deployed together.
package release

import "scopecheck/cmd/internal/manifest"

// Release is one render of a chart, one set of manifests, or all the Applications of one cluster.
type Release struct {
	// Path is the input as the user named it.
	Path string
	// Name is the Helm release's name, and Chart the chart's; both are empty for other sources.
	Name  string
	Chart string
	// Namespace stands in for an omitted metadata.namespace.
	Namespace string

	Objects []manifest.Object
	// Cluster is what the target cluster holds already. It is consulted, never reported on.
	Cluster []manifest.Object
	// Context holds JSON values about the whole release. The policy reads it as input.context.
	Context map[string]any
	// Settings is the content of the settings file that applies.
	Settings map[string]any

	// Unread lists the parts of the input that are missing from Objects.
	Unread []Unread
}
