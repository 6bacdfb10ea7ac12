package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/search"
)

// mostReversals bounds the settings that are named for one refusal.
const mostReversals = 3

// reversed gives the answers of another render that are the opposite of the explanations', by their index.
// A setting that takes the workload away reverses nothing.
func (d Deployed) reversed(ctx context.Context, rel release.Release, explanations []*Explanation) (map[int]inspect.Answer, error) {
	rel.Objects = slices.Clone(rel.Objects)
	if err := facts.Prepare(&rel, d.Input); err != nil {
		return nil, err
	}
	other := Deployed{Release: inspect.Release{Release: rel, Engine: d.Engine}}
	answers, err := other.Ask(ctx, questions(explanations)...)
	opposite := map[int]inspect.Answer{}
	for i, answer := range answers {
		was := explanations[i].Decision
		if answer.Decision == was || answer.Decision == inspect.Unknown || was == inspect.Unknown {
			continue
		}
		if other.Workloads == nil {
			if other.Workloads, err = other.Release.Workloads(ctx); err != nil {
				return nil, err
			}
		}
		if account := explanations[i].Account; len(other.RunningAs(account)) > 0 || len(d.RunningAs(account)) == 0 && other.Holds(account) {
			opposite[i] = answer
		}
	}
	return opposite, err
}

// blameGiven renders the chart without each of the user's settings in turn.
func (d Deployed) blameGiven(ctx context.Context, explanations []*Explanation) error {
	for _, given := range search.EachGiven(d.Input.Values) {
		rel, err := d.Input.Chart.Render(ctx, given.Without)
		if err != nil {
			// The chart requires this one.
			continue
		}
		opposite, err := d.reversed(ctx, rel, explanations)
		if err != nil {
			return err
		}
		for i, answer := range opposite {
			if answer.Decision == inspect.Allowed {
				explanations[i].Causes = append(explanations[i].Causes, given.Flag)
			}
		}
	}
	return ctx.Err()
}

// findReversals runs the search of values, with an opposite answer in the place of a fault.
func (d Deployed) findReversals(ctx context.Context, all []*Explanation) error {
	open := slices.DeleteFunc(slices.Clone(all), func(one *Explanation) bool { return len(one.Causes) > 0 || one.Decision == inspect.Unknown })
	var options search.Options
	if err := d.Input.Settings.Decode("search", &options); err != nil || len(open) == 0 {
		return err
	}
	judge := func(ctx context.Context, rel release.Release, _ *release.Release) (judged verdict.Verdict, err error) {
		opposite, err := d.reversed(ctx, rel, open)
		for i := range open {
			if answer, isOpposite := opposite[i]; isOpposite {
				way := wayOf(answer)
				fault := fmt.Sprint(i, " ", way)
				judged.Findings = append(judged.Findings, verdict.Finding{Rule: fmt.Sprint(i), Level: verdict.Failure, Key: way, Fingerprint: fault, Faults: []string{fault}})
			}
		}
		return judged, err
	}
	result, err := search.Search(ctx, d.Input.Chart, d.Input.Values, judge, options)
	// A grant that falls short is a likelier story than none at all, which is what rbac.create=false gives.
	slices.SortStableFunc(result.Found, func(a, b search.Found) int {
		return cmp.Or(cmp.Compare(rank(a.Finding.Key), rank(b.Finding.Key)), cmp.Compare(len(a.Finding.Reproduce), len(b.Finding.Reproduce)))
	})
	for i, one := range open {
		for _, found := range result.Found {
			if flags := found.Finding.Reproduce; found.Finding.Rule == fmt.Sprint(i) && len(one.Reversals) < mostReversals && !slices.Contains(one.Reversals, flags) {
				one.Reversals = append(one.Reversals, flags)
			}
		}
	}
	return err
}

const unbound = "unbound"

// wayOf tells apart the ways in which settings bring an answer about, so that the search keeps one of each.
func wayOf(answer inspect.Answer) string {
	switch {
	case answer.Nearest == nil:
		return string(answer.Decision)
	case answer.Nearest.Role == "":
		return unbound
	default:
		return answer.Nearest.Cause
	}
}

func rank(way string) int { return slices.Index([]string{"none", unbound}, way) }
