// Package release holds the unit that the policy judges: objects that are deployed together.
package release

import (
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/verdict"
)

// Release is one render of a chart, one set of manifests, or all the Applications of one cluster.
type Release struct {
	// Path is the input as the user named it.
	Path string
	// Name is the Helm release's name, and Chart the chart's; both are empty for other sources.
	Name  string
	Chart string
	// HelmMajor is 3 or 4 if only that Helm installs it.
	HelmMajor int
	// Namespace stands in for an omitted metadata.namespace.
	Namespace string

	Objects []manifest.Object
	// Cluster is what the target cluster holds already. It is consulted, never reported on.
	Cluster []manifest.Object
	Context Context
	// Lookups lists what a chart's templates look up.
	Lookups []Lookup
	// MissedAPIs lists what they look for in .Capabilities, and do not find.
	MissedAPIs []string
	// Settings is the content of the settings file that applies.
	Settings map[string]any

	// Unread lists the parts of the input that are missing from Objects.
	Unread []Unread
	// Remarks are sentences for the summary.
	Remarks []string
}

// Locate turns a place among the release's objects into a file and line.
func (r Release) Locate(place verdict.Place) verdict.Place {
	if place.Document == nil || *place.Document >= len(r.Objects) {
		return place
	}
	object := r.Objects[*place.Document]
	located := verdict.Place{File: object.File}
	if object.Lines != nil {
		located.File, located.Line = object.Lines(place.Path...)
	}
	return located
}
