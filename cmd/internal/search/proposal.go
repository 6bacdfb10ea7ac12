package search

import (
	"context"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/chart/interp"
)

// mostCompanions bounds the empty names that are filled in for one failure.
const mostCompanions = 12

// proposal gathers what the policy needs to tell whether any user would choose some settings.
func (s *search) proposal(rendered *view, least settings) *release.Proposal {
	proposal := &release.Proposal{}
	for _, one := range least {
		described := s.describe(one)
		described.MadeUp = one.isMadeUp()
		described.Unoffered = described.MadeUp && !s.guide.offers(one.path)
		described.ShapesAccount = rendered.makesAccountBy(one.path)
		proposal.Settings = append(proposal.Settings, *described)
	}
	return proposal
}

// makesAccountBy reports whether a template that wrote an account read a value, or a switch beside it.
func (v *view) makesAccountBy(path chart.Path) bool {
	isAccount := func(object manifest.Object) bool { return object.Kind() == "ServiceAccount" }
	bears := func(use *interp.Use) bool {
		read := chart.PathOf(use.Key)
		_, isSwitch := read.In(v.Values).(bool)
		return read.Equal(path) || isSwitch && len(read) == len(path) && read[:len(read)-1].Contains(path)
	}
	return slices.ContainsFunc(v.Outputs, func(output *chart.Output) bool {
		return slices.ContainsFunc(output.Objects, isAccount) && slices.ContainsFunc(output.Trace.Uses, bears)
	})
}

// companion finds an empty name or namespace whose filling in cures a failure, and gives its key.
// A cure touches what the settings do, keeps every workload, and breaks nothing else.
func (s *search) companion(ctx context.Context, broken *view, least settings, failure verdict.Finding, beside []verdict.Finding) (string, error) {
	remains := func(found verdict.Finding) bool {
		isNew := !slices.ContainsFunc(beside, func(other verdict.Finding) bool { return other.Fingerprint == found.Fingerprint })
		isSame := found.Fingerprint == failure.Fingerprint || found.SharesCauseWith(failure)
		return found.Level == verdict.Failure && isNew || found.Level.Rank() <= verdict.Warning.Rank() && isSame
	}
	touched := footprintBetween(s.base.shape, broken.shape)
	for _, filling := range s.fillings(broken, least) {
		filled := least.with(settings{filling})
		rendered := s.renderWith(ctx, filled)
		if rendered.err != nil || rendered.shape.count(workloadPart) < broken.shape.count(workloadPart) ||
			!footprintBetween(broken.shape, rendered.shape).overlaps(touched) {
			continue
		}
		judged, err := s.judgeWithout(ctx, rendered, filled, least)
		if err != nil || !slices.ContainsFunc(judged.Findings, remains) {
			return filling.path.String(), err
		}
	}
	return "", ctx.Err()
}

// fillings gives a value to each empty name that a render reads, those nearest to the settings first.
// A namespace is also given the release's own, since that is where a chart puts a Role that it does not move.
func (s *search) fillings(rendered *view, least settings) settings {
	blanks := slices.DeleteFunc(slices.Clone(s.blanks), func(blank candidate) bool { return least.touch(blank.path) || !blank.isReadIn(rendered) })
	slices.SortStableFunc(blanks, func(a, b candidate) int { return least.nearness(b.setting) - least.nearness(a.setting) })
	var fillings settings
	for _, blank := range blanks[:min(len(blanks), mostCompanions)] {
		fillings = append(fillings, blank.setting)
		if _, isList := blank.value.([]any); isList {
			fillings = append(fillings, newSetting(blank.path, []any{rendered.Release.Namespace}))
		} else if namespaceKey.MatchString(blank.name()) {
			fillings = append(fillings, newSetting(blank.path, rendered.Release.Namespace))
		}
	}
	return fillings
}

// nearness is the most leading keys that a setting shares with any of these.
func (ss settings) nearness(other setting) (most int) {
	for _, one := range ss {
		shared := 0
		for shared < min(len(one.path), len(other.path)) && one.path[shared] == other.path[shared] {
			shared++
		}
		most = max(most, shared)
	}
	return most
}

// fillsBlank marks a probe for a name that is empty, other than one that renames the whole release.
func (c candidate) fillsBlank() bool {
	list, isList := c.replaced.([]any)
	return c.sort == probe && (c.replaced == nil || c.replaced == "" || isList && len(list) == 0) && !releaseNameKey.MatchString(c.name())
}
