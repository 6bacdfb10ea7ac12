package search

import (
	"context"
	"slices"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
)

// comparison is a render that lacks one setting. Beside it, the policy sees what that setting does.
type comparison struct {
	setting setting
	without *view
}

// judgeFully judges a render as the report shows it: beside each render that lacks one of its settings, the user's among them.
func (s *search) judgeFully(ctx context.Context, rendered *view, own settings) (verdict.Verdict, error) {
	var comparisons []comparison
	all := s.fixed.with(own)
	for _, one := range all {
		if !own.has(one) && !s.mayShape(rendered, one) {
			continue
		}
		compared := comparison{one, s.render(ctx, all.without(one).values())}
		if compared.takesAccessFrom(rendered) || own.has(one) && compared.without.err == nil {
			comparisons = append(comparisons, compared)
		}
	}
	return s.judgeBeside(ctx, rendered, comparisons)
}

// judgeWithout judges a render of the search's own settings beside those that lack one of some of them.
func (s *search) judgeWithout(ctx context.Context, rendered *view, own, some settings) (verdict.Verdict, error) {
	var comparisons []comparison
	for _, one := range some {
		if !own.has(one) {
			continue
		}
		if compared := (comparison{one, s.renderWith(ctx, own.without(one))}); compared.takesAccessFrom(rendered) {
			comparisons = append(comparisons, compared)
		}
	}
	return s.judgeBeside(ctx, rendered, comparisons)
}

// takesAccessFrom reports whether the setting removes a part of the RBAC, or has a workload run as someone else.
func (c comparison) takesAccessFrom(rendered *view) bool {
	if c.without.err != nil {
		return false
	}
	changed := changeBetween(c.without.shape, rendered.shape)
	return changed.removed&^workloadPart != 0 || changed.removed&changed.added != 0
}

func (s *search) judgeBeside(ctx context.Context, rendered *view, comparisons []comparison) (verdict.Verdict, error) {
	if len(comparisons) == 0 {
		return s.evaluate(ctx, rendered.Release, nil)
	}
	var joined verdict.Verdict
	for _, compared := range comparisons {
		previous := compared.without.within(rendered.focus).Release
		previous.Context.Setting = s.describe(compared.setting)
		beside, err := s.evaluate(ctx, rendered.Release, &previous)
		if err != nil {
			return beside, err
		}
		beside.Findings = join(joined.Findings, beside.Findings)
		joined = beside
	}
	return joined, nil
}

// join loses no finding of either comparison. Of one that both have, it takes the better informed account.
func join(earlier, later []verdict.Finding) []verdict.Finding {
	joined := slices.Clone(earlier)
	open := map[[2]string][]int{}
	for i, finding := range earlier {
		id := [2]string{finding.Fingerprint, finding.Object}
		open[id] = append(open[id], i)
	}
	for _, finding := range later {
		id := [2]string{finding.Fingerprint, finding.Object}
		at := slices.IndexFunc(open[id], func(i int) bool { return slices.Equal(earlier[i].Faults, finding.Faults) })
		if at < 0 {
			joined = append(joined, finding)
			continue
		}
		if twin := &joined[open[id][at]]; knowsMore(finding, *twin) {
			*twin = finding
		}
		open[id] = slices.Delete(open[id], at, at+1)
	}
	return joined
}

// knowsMore goes by this: one comparison can show an excuse, or further evidence, which another has no sight of.
func knowsMore(one, other verdict.Finding) bool {
	if one.Excuse != "" {
		return other.Excuse == "" || one.Level.Rank() > other.Level.Rank()
	}
	return other.Excuse == "" && one.Level.Rank() < other.Level.Rank()
}

// describe gives the policy a setting. It leaves out a value that may be a secret.
func (s *search) describe(one setting) *release.Setting {
	described := &release.Setting{Key: one.path.String(), Proposed: !s.fixed.has(one)}
	if _, isText := one.value.(string); described.Proposed || one.isSwitch() || isText && !holdsSecret(one) {
		described.Value = one.value
	}
	return described
}

// mayShape reports whether one of the user's values can bear on access. Most cannot, and are spared a render.
func (s *search) mayShape(rendered *view, one setting) bool {
	if slices.ContainsFunc(s.chart.Guides(), func(guide chart.Guide) bool { return slices.ContainsFunc(guide.Conditions, one.path.Equal) }) {
		return true
	}
	_, isText := one.value.(string)
	for _, output := range rendered.Outputs {
		// A template that wrote nothing may have left its roles to a helper, and a pod names its account.
		switch nature := s.natureOf(output, rendered.shape); {
		case nature == accessTemplate, len(output.Objects) == 0, nature == podTemplate && (one.isSwitch() || isText && rendered.shape.runsAs(one.value)):
			if s.reads(output, one.path) {
				return true
			}
		}
	}
	return false
}

func (s *search) reads(output *chart.Output, path chart.Path) bool {
	for _, use := range output.Trace.Uses {
		if read := s.pathOf(use.Key); read != nil && (path.Contains(read) || read.Contains(path) && use.How&usedWhole != 0) {
			return true
		}
	}
	return false
}
