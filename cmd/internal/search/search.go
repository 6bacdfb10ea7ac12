package search

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
)

// DefaultBudget is how many renders a search may make.
const DefaultBudget = 2000

// Judge evaluates a release and gives each finding its Fingerprint and Faults. It is called concurrently.
// A previous release has the same values but for one setting, which its Context.Setting names.
type Judge func(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error)

// Options steer a search. The JSON keys are those under search: in the settings.
type Options struct {
	// Budget is the most renders to try. Zero means DefaultBudget.
	Budget int `json:"budget"`
	// Axes are tried beside what the search finds by itself.
	Axes []Axis `json:"axes"`
	// Exclude names values that are never changed, with all that lies below them.
	Exclude []string `json:"exclude"`
	// Progress, if set, is told of the renders made so far.
	Progress func(renders int) `json:"-"`
	// Visit, if set, is shown each render that the chart accepts, with its flags. The calls come in turn, in a fixed order.
	Visit func(flags string, rel release.Release) `json:"-"`
}

// Axis is a key of the values, as --set writes it, and what to try for it.
type Axis struct {
	Key    string `json:"key"`
	Values []any  `json:"values"`
}

// Result is what a chart shows under the user's values, and under others.
type Result struct {
	// Release and Verdict are those of the user's values.
	Release release.Release
	Verdict verdict.Verdict
	// Found are the findings that take a further setting.
	Found   []Found
	Summary result.Search
}

// Found is a finding, with Reproduce set, and the release that shows it.
type Found struct {
	Finding verdict.Finding
	Release release.Release
}

// Once judges a chart under the user's values alone.
func Once(ctx context.Context, c *chart.Chart, given map[string]any, judge Judge) (Result, error) {
	s := newSearch(c, given, judge, Options{})
	_, result, err := s.start(ctx)
	return result, err
}

// Search judges a chart under the user's values, and under settings of the keys that those leave open.
// The result is the same on every run and any number of cores.
func Search(ctx context.Context, c *chart.Chart, given map[string]any, judge Judge, options Options) (Result, error) {
	s := newSearch(c, given, judge, options)
	base, result, err := s.start(ctx)
	if err != nil {
		return result, err
	}
	s.guide = newGuide(c.Guides())
	for _, finding := range result.Verdict.Findings {
		s.reported.add(finding)
	}
	if err = s.discover(ctx, base); err == nil {
		err = s.tryPairs(ctx, base)
	}
	// A chart that runs away under one setting could do so under thousands.
	if errors.Is(err, chart.ErrOverLimit) {
		s.summary.Stopped = true
		result.Release.Unread = append(slices.Clip(result.Release.Unread), release.Unread{File: result.Release.Path, Cause: err.Error()})
	} else if err != nil {
		return result, err
	}
	if result.Found, err = s.confirmAll(ctx); err != nil {
		return result, err
	}
	broken := s.broken.unread(result.Release.Path)
	result.Release.Unread = append(slices.Clip(result.Release.Unread), broken...)
	result.Summary = s.summary
	result.Summary.Broken = len(broken)
	result.Summary.Reached, result.Summary.Unreached = s.coverage.count()
	return result, nil
}

// search is the state of one search. Workers only render and judge; everything else happens between
// their batches, in a fixed order.
type search struct {
	chart   *chart.Chart
	judge   Judge
	options Options
	// given are the user's values, and fixed their leaves.
	given    map[string]any
	fixed    settings
	excluded []chart.Path
	guide    *guide

	// verdicts holds a func() (verdict.Verdict, error) for each distinct input of the judge.
	verdicts sync.Map
	// natures holds a nature for each template's name.
	natures sync.Map

	proposer
	base *trial
	// unread counts the parts that the user's values leave out.
	unread int
	moves  []*move
	// packed holds the ids of the packs that were made by parting others.
	packed    map[string]bool
	reported  gravest
	sightings map[sign][]sighting
	coverage  coverage
	broken    brokenSwitches
	summary   result.Search
}

func newSearch(c *chart.Chart, given map[string]any, judge Judge, options Options) *search {
	s := &search{
		chart: c, judge: judge, options: options, given: given, fixed: settingsOf(given, nil),
		proposer: newProposer(), sightings: map[sign][]sighting{}, reported: gravest{}, coverage: newCoverage(), packed: map[string]bool{},
		broken: brokenSwitches{}, summary: result.Search{Renders: 1, Budget: cmp.Or(options.Budget, DefaultBudget)},
	}
	for _, key := range options.Exclude {
		s.excluded = append(s.excluded, chart.ParsePath(key))
	}
	return s
}

func (s *search) start(ctx context.Context) (*trial, Result, error) {
	s.base = &trial{view: s.render(ctx, s.given)}
	result := Result{Release: s.base.Release}
	s.unread = len(result.Release.Unread)
	if s.base.err != nil {
		return nil, result, s.chart.Explain(ctx, s.given, s.base.err)
	}
	var err error
	result.Verdict, err = s.judgeFully(ctx, s.base.view, nil)
	return s.base, result, err
}

// inParallel calls work for each item, on every core, and returns the error of the first item that has one.
// A worker takes many items, since OPA grows a deep stack.
func inParallel[T any](ctx context.Context, items []T, work func(context.Context, T) error) error {
	var workers sync.WaitGroup
	var taken atomic.Int64
	var failed atomic.Bool
	errs := make([]error, len(items))
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				next := int(taken.Add(1)) - 1
				if next >= len(items) {
					return
				}
				if errs[next] = work(ctx, items[next]); errs[next] != nil {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
