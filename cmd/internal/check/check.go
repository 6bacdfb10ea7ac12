// Package check runs the policy over the user's input, and gives results that are ready to print.
package check

import (
	"context"

	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/source"
)

// Checker judges inputs.
type Checker struct {
	Engine *engine.Engine
	// Search makes it look through a chart's values, instead of rendering once.
	Search bool
	// SearchApplications extends that to the charts that a platform installs.
	SearchApplications bool
	// AllowEmpty accepts a chart that renders no objects.
	AllowEmpty bool
	// Budget, if not zero, overrides the settings' limit on the renders of one search.
	Budget int
	// Progress, if set, is told how many renders of a chart have been made. It is called concurrently.
	Progress func(path string, renders int)
	// Visit, if set, is shown each render of a search.
	Visit func(flags string, rel release.Release)

	used *usage
}

// Run checks each input. An input that cannot be checked says so in its result; the error is the context's.
func (c Checker) Run(ctx context.Context, inputs []source.Input) ([]result.Result, error) {
	c.used = &usage{}
	results := make([]result.Result, len(inputs))
	c.prepare(inputs)
	sideBySide(inputs, func(i int) {
		own := c
		if len(inputs) > 1 {
			own.Engine = c.Engine.Fork()
		}
		results[i] = own.checkInput(ctx, inputs[i])
		if len(inputs) > 1 && inputs[i].Chart != nil {
			inputs[i].Chart.Forget()
		}
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	c.used.warnOfUnused(inputs, results)
	return results, nil
}

func (c Checker) checkInput(ctx context.Context, input source.Input) result.Result {
	check := c.checkRelease
	if input.Chart != nil {
		check = c.checkChart
	}
	checked, err := check(ctx, input)
	if err != nil {
		checked = result.Failed(input.Path, err)
	}
	checked.IsChart = input.Chart != nil
	return checked
}

func (c Checker) checkOnce(ctx context.Context, input source.Input) (result.Result, error) {
	rel, err := facts.Prepared(ctx, input)
	if err != nil {
		return result.Result{}, err
	}
	judged, err := c.Engine.Evaluate(ctx, rel, nil)
	if err != nil {
		return result.Result{}, err
	}
	c.used.note(input, judged)
	identify(rel, judged.Findings)
	return newResult(input, rel, judged), nil
}
