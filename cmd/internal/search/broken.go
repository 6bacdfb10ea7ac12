package search

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart"
)

// brokenSwitches holds, by a setting's id, why a switch that the chart offers did not render, or "" once it has.
// A made-up value that breaks a template says nothing of the chart, and one that the chart refuses is ruled out.
type brokenSwitches map[string]string

func (b brokenSwitches) note(t *trial) {
	if t.err == nil {
		for _, one := range t.all {
			b[one.id] = ""
		}
		return
	}
	_, isRefusal := errors.AsType[*chart.RefusalError](t.err)
	if isRefusal || errors.Is(t.err, errPartial) || len(t.added) != 1 || t.added[0].sort != definite || !t.added[0].isSwitch() {
		return
	}
	// A tag takes dependencies away, and with a library chart every helper.
	if t.added[0].path[0] == "tags" {
		return
	}
	if _, isKnown := b[t.added[0].id]; !isKnown {
		b[t.added[0].id] = fmt.Sprintf("it does not render with %s, so that was not checked: %v", t.all.flags(), t.err)
	}
}

func (b brokenSwitches) unread(path string) []release.Unread {
	var parts []release.Unread
	for _, cause := range slices.Sorted(maps.Values(b)) {
		if cause != "" {
			parts = append(parts, release.Unread{File: path, Cause: cause, Expected: true})
		}
	}
	return parts
}
