package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source"
)

func (c Checker) checkChart(ctx context.Context, input source.Input) (result.Result, error) {
	if input.Chart.IsLibrary() {
		return result.Result{Path: input.Path, Unread: []release.Unread{
			{File: input.Path, Cause: "a library chart installs nothing; check the charts that use it", Expected: true},
		}}, nil
	}
	explored, err := c.explore(ctx, input)
	if err != nil {
		return result.Result{}, err
	}
	if !c.AllowEmpty && len(explored.Release.Objects) == 0 && !explored.Summary.FoundObjects && len(explored.Release.Unread) == 0 {
		return result.Result{}, fmt.Errorf("%s: the chart renders no objects with these values", input.Path)
	}
	checked := newResult(input, explored.Release, explored.Verdict, explored.Found...)
	if c.Search {
		checked.Search = &explored.Summary
	}
	return checked, nil
}

func (c Checker) explore(ctx context.Context, input source.Input) (search.Result, error) {
	if !c.Search {
		return search.Once(ctx, input.Chart, input.Values, c.judge(input))
	}
	var options search.Options
	if err := input.Settings.Decode("search", &options); err != nil {
		return search.Result{}, err
	}
	options.Budget, options.Visit = cmp.Or(c.Budget, options.Budget), c.Visit
	if c.Progress != nil {
		options.Progress = func(renders int) { c.Progress(input.Path, renders) }
	}
	return searchWithEvidence(c.judge(input), func(judge search.Judge) (search.Result, error) {
		return search.Search(ctx, input.Chart, input.Values, judge, options)
	})
}

func (c Checker) judge(input source.Input) search.Judge {
	// Other workers read the same release, so the facts go on a copy.
	prepared := func(rel release.Release) (*release.Release, error) {
		rel.Objects = slices.Clone(rel.Objects)
		described := *rel.Context.ChartContext
		described.OwnNames = []string{rel.Name, search.ProbePrefix}
		rel.Context.ChartContext = &described
		return &rel, facts.Prepare(&rel, input)
	}
	return func(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
		current, err := prepared(rel)
		if err == nil && previous != nil {
			previous, err = prepared(*previous)
		}
		if err != nil {
			return verdict.Verdict{}, err
		}
		judged, err := c.Engine.Evaluate(ctx, *current, previous)
		c.used.note(input, judged)
		identify(rel, judged.Findings)
		return judged, err
	}
}
