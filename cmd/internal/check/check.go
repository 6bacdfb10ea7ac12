// Package check runs the policy over the user's input, and gives results that are ready to print.
package check

import (
	"context"

	"scopecheck/cmd/internal/engine"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/release"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/verdict"
)

// Checker judges inputs.
type Checker struct {
	Engine *engine.Engine
	// Search makes it look through a chart's values, instead of rendering once.
	Search bool
	// SearchApplications extends that to the charts of Argo CD Applications.
	SearchApplications bool
	// AllowEmpty accepts a chart that renders no objects.
	AllowEmpty bool
	// Budget, if not zero, overrides the settings' limit on the renders of one search.
	Budget int
	// Progress, if set, is told how many renders of a chart have been made.
	Progress func(path string, renders int)
}

// Run checks each input. An input that cannot be checked says so in its result; the error is the context's.
func (c Checker) Run(ctx context.Context, inputs []source.Input) ([]Result, error) {
	results := make([]Result, len(inputs))
	for i, input := range inputs {
		var err error
		if input.Chart != nil {
			results[i], err = c.checkChart(ctx, input)
		} else {
			results[i], err = c.checkRelease(ctx, input)
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			results[i] = Failed(input.Path, err)
		}
	}
	warnOfUnusedWaivers(inputs, results)
	return results, nil
}

func (c Checker) checkOnce(ctx context.Context, input source.Input) (Result, error) {
	rel, err := Prepared(ctx, input)
	if err != nil {
		return Result{}, err
	}
	judged, err := c.Engine.Evaluate(ctx, rel, nil)
	if err != nil {
		return Result{}, err
	}
	return newResult(input, rel, judged), nil
}

// Prepared renders an input once, and makes the release ready for the policy.
func Prepared(ctx context.Context, input source.Input) (release.Release, error) {
	rel, err := input.Render(ctx)
	if err != nil {
		return rel, err
	}
	return rel, Prepare(&rel, input)
}

// Prepare gives a release of an input the settings and facts that the policy reads.
func Prepare(rel *release.Release, input source.Input) error {
	var kinds []facts.WorkloadKind
	if err := input.Settings.Decode("workloadKinds", &kinds); err != nil {
		return err
	}
	rel.Settings = input.Settings.Content
	input.Describe(rel)
	facts.Gather(rel, kinds...)
	return nil
}

// Locate turns a place among a release's objects into a file and line.
func Locate(rel release.Release, place verdict.Place) verdict.Place {
	if place.Document == nil || *place.Document >= len(rel.Objects) {
		return place
	}
	object := rel.Objects[*place.Document]
	located := verdict.Place{File: object.File}
	if object.Lines != nil {
		located.File, located.Line = object.Lines(place.Path...)
	}
	return located
}
