package search

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/source/chart"
)

// A circumstance is a setting that is none of the chart's values: an upgrade, or further APIs on the cluster.
// It goes by the path of its flag, so that the search pairs, shrinks and excludes it like any other.
const (
	upgradeFlag = "--is-upgrade"
	apisFlag    = "--api-versions"
)

func (s setting) isCircumstance() bool { return s.path[0] == upgradeFlag || s.path[0] == apisFlag }

func (s setting) circumstanceFlag() string {
	if apis, ok := s.value.(string); ok {
		return apisFlag + " " + chart.ShellWord(apis)
	}
	return upgradeFlag
}

// trace renders the chart under values and circumstances. An upgrade is judged with what the install has left behind.
func (s *search) trace(ctx context.Context, values map[string]any) (chart.Rendering, error) {
	under, values := s.chartUnder(values)
	rendering, err := under.Trace(ctx, values)
	if err == nil {
		rendering.Release.Objects = append(rendering.Release.Objects, under.Leftovers(ctx, values, rendering)...)
	}
	return rendering, err
}

// chartUnder takes the circumstances out of values, and gives the chart as it renders under them.
func (s *search) chartUnder(values map[string]any) (*chart.Chart, map[string]any) {
	if values[upgradeFlag] == nil && values[apisFlag] == nil {
		return s.chart, values
	}
	under := s.chart
	if values[upgradeFlag] != nil {
		under = under.Upgrading()
	}
	addOns, _ := values[apisFlag].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(addOns)) {
		apis, _ := addOns[name].(string)
		under = under.Serving(strings.Split(apis, ","))
	}
	values = maps.Clone(values)
	delete(values, upgradeFlag)
	delete(values, apisFlag)
	return under, values
}

// circumstances makes a trial of the other answer to each question that a template has newly asked.
func (s *search) circumstances(t *trial) []*trial {
	var trials []*trial
	for _, output := range t.Outputs {
		asksForUpgrade := !s.chart.IsUpgrade() && output.TellsUpgradeFromInstall()
		if !asksForUpgrade && len(output.Trace.MissedAPIs) == 0 || s.natureOf(output, t.shape) == otherTemplate {
			continue
		}
		var paths []chart.Path
		if asksForUpgrade {
			paths = append(paths, chart.Path{upgradeFlag})
		}
		for _, api := range output.Trace.MissedAPIs {
			if s.chart.CouldServe(api) {
				paths = append(paths, chart.Path{apisFlag, addOnOf(api)})
			}
		}
		for _, path := range paths {
			asked := question{output.Template.Name(), path.String()}
			if s.asked[asked] {
				continue
			}
			s.asked[asked] = true
			if one := (candidate{setting: s.otherAnswer(path, t.view)}); s.admits(t, one, true) {
				trials = append(trials, &trial{parent: t, added: []candidate{one}})
			}
		}
	}
	return trials
}

// question is a circumstance that a template asks about.
type question struct{ template, path string }

var quotedAPI = regexp.MustCompile(`"([a-z0-9.-]+/v\w+(?:/[A-Z]\w*)?)"`)

// otherAnswer serves at once all that the chart may ask of an add-on, since no cluster has just a part of one.
func (s *search) otherAnswer(path chart.Path, rendered *view) setting {
	if path[0] == upgradeFlag {
		return newSetting(path, true)
	}
	apis := slices.Clone(rendered.Release.MissedAPIs)
	group, _, _ := strings.Cut(path[1], "/")
	for _, text := range s.chart.Text() {
		if strings.Contains(text, group) && strings.Contains(text, "apabilities") {
			for _, quoted := range quotedAPI.FindAllStringSubmatch(text, -1) {
				apis = append(apis, quoted[1])
			}
		}
	}
	apis = slices.DeleteFunc(apis, func(api string) bool { return addOnOf(api) != path[1] })
	slices.Sort(apis)
	return newSetting(path, strings.Join(slices.Compact(apis), ","))
}

// addOnOf names the APIs that come and go together: one version of a group, or all of OpenShift.
func addOnOf(api string) string {
	if strings.Contains(api, ".openshift.io/") {
		return "openshift.io"
	}
	return chart.VersionOf(api)
}
