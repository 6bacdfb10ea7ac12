package chart

import (
	"context"
	"errors"
	"fmt"
)

// Start is a chart with the user's values.
type Start struct {
	Chart  *Chart
	Values map[string]any
}

// Settle finds the variant of the chart that renders, with the user's values as its Helm reads them.
// Its releases say what was assumed. If there is none, the error tells why.
func (c *Chart) Settle(ctx context.Context, given Given) (Start, error) {
	start, err := c.chooseHelm(ctx, given)
	// Only the chart's own refusal asks for other values. A broken template stays an error.
	if _, refused := errors.AsType[*RefusalError](err); !refused || !c.options.StartsFromExample {
		return start, err
	}
	for _, example := range c.examples {
		candidate := c.noting(fmt.Sprintf("checked with the values of %s, since it does not render without them (%v)", example.Name, err))
		if candidate.example, _ = ParseValues(example.Data); candidate.example == nil {
			continue
		}
		if found, err := candidate.chooseHelm(ctx, given); err == nil || errors.Is(err, ErrOverLimit) {
			return found, err
		}
	}
	return start, err
}

// Examples returns the text of the chart's ci/*-values.yaml files, even if .helmignore keeps them out of its package.
func (c *Chart) Examples() [][]byte {
	texts := make([][]byte, len(c.examples))
	for i, example := range c.examples {
		texts[i] = example.Data
	}
	return texts
}
