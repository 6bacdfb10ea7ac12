package check

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/source"
)

// mostAtOnce bounds the memory in use. One search spreads over all cores, so a few fill the gaps of each other.
const mostAtOnce = 4

// prepare has the policy compiled once for all the charts, and not again for each that runs a new program.
func (c Checker) prepare(inputs []source.Input) {
	var texts, traits []string
	for _, input := range inputs {
		if input.Chart != nil {
			texts = append(texts, input.Chart.Text()...)
		}
	}
	if c.Search {
		traits = []string{engine.Previous}
	}
	if len(texts) > 0 {
		c.Engine.Prepare(texts, traits...)
	}
}

// sideBySide calls check with the position of each input. The largest charts go first, so that none is left to run alone.
func sideBySide(inputs []source.Input, check func(position int)) {
	order, sizes := make([]int, len(inputs)), make([]int, len(inputs))
	for i, input := range inputs {
		if order[i] = i; input.Chart != nil {
			sizes[i] = len(input.Chart.Text())
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for _, position := range order {
		group.Go(func() error {
			check(position)
			return nil
		})
	}
	_ = group.Wait()
}
