package search

import (
	"cmp"
	"context"
	"slices"

	"scopecheck/cmd/internal/model/verdict"
)

// weight counts the settings, and the elements of their lists.
func (ss settings) weight() int {
	total := 0
	for _, one := range ss {
		list, _ := one.value.([]any)
		total += max(len(list), 1)
	}
	return total
}

// shrinker takes parts away from a setting while it shows a fault.
type shrinker struct {
	*search
	wanted sign
	seen   sighting
	// compares is set for a fault that shows only beside another render.
	compares bool
	err      error
}

func (s *shrinker) shrink(ctx context.Context) settings {
	seen := s.seen.settings
	s.compares = !s.shows(ctx, seen)
	least := settings(minimize(seen, func(kept []setting) bool { return s.shows(ctx, kept) }))
	for _, one := range least {
		if list, ok := one.value.([]any); ok && len(list) > 1 {
			rest := least.without(one)
			withList := func(kept []any) settings { return rest.with(settings{newSetting(one.path, kept)}) }
			least = withList(minimize(list, func(kept []any) bool { return len(kept) > 0 && s.shows(ctx, withList(kept)) }))
		}
	}
	return least
}

func (s *shrinker) shows(ctx context.Context, own settings) bool {
	rendered := s.renderWith(ctx, own)
	if s.err = cmp.Or(s.err, ctx.Err()); s.err != nil || rendered.err != nil {
		return false
	}
	rendered = rendered.within(focusBetween(s.base.view, rendered))
	var judged verdict.Verdict
	if s.compares {
		judged, s.err = s.judgeWithout(ctx, rendered, own, s.seen.compared)
	} else {
		judged, s.err = s.evaluate(ctx, rendered.Release, nil)
	}
	return slices.Contains(signsOf(judged.Findings...), s.wanted)
}

// minimize removes ever smaller runs of items while the rest still holds, until no single one can go.
func minimize[T any](items []T, holds func([]T) bool) []T {
	for size := (len(items) + 1) / 2; len(items) > 0; size = (size + 1) / 2 {
		before := len(items)
		for at := 0; at < len(items); {
			if rest := slices.Concat(items[:at], items[min(at+size, len(items)):]); holds(rest) {
				items = rest
			} else {
				at += size
			}
		}
		if size == 1 && len(items) == before {
			break
		}
	}
	return items
}
