package search

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart"
)

// mostObjectsJudgedWhole is the size up to which a trial is judged with all of its subcharts. Each subchart brings trials
// of its own, so to judge all of them in every trial takes quadratic time.
const mostObjectsJudgedWhole = 16

// focus holds the subcharts that a trial bears on. A nil focus holds all.
// It only steers the search: what a trial shows is confirmed on the whole release.
type focus map[string]bool

// subchartOf gives the subchart that a template belongs to, or "" for the top chart.
func subchartOf(template string) string {
	folder, _, _ := strings.Cut(template, "/templates/")
	_, subchart, _ := strings.Cut(folder, "/")
	return subchart
}

// writtenBy gives, for each subchart that has objects, their digests in one text.
func writtenBy(outputs []*chart.Output) map[string]string {
	written := map[string]string{}
	for _, output := range outputs {
		for _, object := range output.Objects {
			written[subchartOf(output.Template.Name())] += string(object.Digest[:8])
		}
	}
	return written
}

// focusBetween holds the subcharts whose objects differ between two renders, those that are linked to
// these by accounts, roles and mounts, and those with an object of the same name.
func focusBetween(before, after *view) focus {
	if len(after.written) < 2 || len(after.Release.Objects) <= mostObjectsJudgedWhole {
		return nil
	}
	kept, names := focus{}, map[string]bool{}
	for template := range footprintBetween(before.shape, after.shape) {
		kept[subchartOf(template)] = true
	}
	for _, output := range after.Outputs {
		if subchart := subchartOf(output.Template.Name()); before.written[subchart] != after.written[subchart] {
			kept[subchart] = true
			for _, object := range output.Objects {
				names[object.Name()] = true
			}
		}
	}
	for _, output := range after.Outputs {
		if slices.ContainsFunc(output.Objects, func(object manifest.Object) bool { return names[object.Name()] }) {
			kept[subchartOf(output.Template.Name())] = true
		}
	}
	return kept
}

// within gives the render with only the objects in a focus, and the definitions that any of them may rely on.
func (v *view) within(kept focus) *view {
	if kept == nil {
		return v
	}
	inFocus := map[manifest.Digest]bool{}
	for _, output := range v.Outputs {
		if kept[subchartOf(output.Template.Name())] {
			for _, object := range output.Objects {
				inFocus[object.Digest] = true
			}
		}
	}
	narrowed := *v
	narrowed.focus, narrowed.Release.Objects = kept, nil
	for _, object := range v.Release.Objects {
		if inFocus[object.Digest] || object.Kind() == "CustomResourceDefinition" {
			narrowed.Release.Objects = append(narrowed.Release.Objects, object)
		}
	}
	return &narrowed
}
