package source

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/source/chart"
)

// mostKeptParsed bounds the charts that wait for their check with their templates parsed.
const mostKeptParsed = 8

// settle finds for each chart the Helm and the values to start from, and what it declares under them. Later renders reuse the work.
func settle(ctx context.Context, inputs []Input, given chart.Given) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, input := range inputs {
		if input.Chart == nil {
			continue
		}
		group.Go(func() error {
			start, err := input.Chart.Settle(ctx, under(input.entries, given))
			inputs[i].Chart, inputs[i].Values = start.Chart, start.Values
			// Any other error is left for the next render, which may have more values, as a contract's has.
			if errors.Is(err, chart.ErrOverLimit) || start.Values == nil {
				inputs[i].Chart, inputs[i].Err = nil, err
			} else {
				inputs[i].declared = inputs[i].declaredByChart(ctx)
			}
			if i >= mostKeptParsed {
				input.Chart.Forget()
			}
			return nil
		})
	}
	_ = group.Wait()
}
