package check

import (
	"context"

	"scopecheck/cmd/internal/source"
)

func (c Checker) checkChart(ctx context.Context, input source.Input) (Result, error) {
	c.Engine.Prepare(input.Chart.Text())
	return c.checkOnce(ctx, input)
}
