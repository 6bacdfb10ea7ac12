// Package compare says what each workload gains and loses from one release to another.
package compare

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/query/inspect"
)

// Change is what differs for one workload.
type Change struct {
	// Old and New are the workload's ids. One is empty for a workload that was added or removed.
	Old, New string
	// Place tells which release it is in, where there are several.
	Place string
	// Gained and Lost are permissions in words.
	Gained, Lost []string
	// Broken are the needs that are refused in the new release, and were not in the old one.
	Broken []string
	// Unread stands in place of a workload. It names what only one side refers to, and is not fetched.
	Unread []string
}

// Kinds are the words for what a change may hold.
var Kinds = []string{"gains", "loses", "lacks", "unread"}

// Of gives the phrases of one of the Kinds.
func (c Change) Of(kind string) []string {
	return [][]string{c.Gained, c.Lost, c.Broken, c.Unread}[slices.Index(Kinds, kind)]
}

// side is one release with its workloads.
type side struct {
	release   inspect.Release
	workloads []workload
	// refused holds the phrases of the needs that are denied, by workload.
	refused map[string][]string
}

// All gives the workloads that differ between releases of the same place, or between the only two.
func All(ctx context.Context, before, after map[string]inspect.Release) ([]Change, error) {
	if len(before) == 1 && len(after) == 1 {
		return asFarAsRead(ctx, slices.Collect(maps.Values(before))[0], slices.Collect(maps.Values(after))[0])
	}
	places := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(places)
	places = slices.Compact(places)
	var all []Change
	for _, place := range places {
		changes, err := asFarAsRead(ctx, before[place], after[place])
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			if len(places) > 1 {
				change.Place = place
			}
			all = append(all, change)
		}
	}
	return all, nil
}

// between gives the workloads that differ, in the order of their ids. A zero release stands for none.
func between(ctx context.Context, before, after inspect.Release) ([]Change, error) {
	from, err := read(ctx, before)
	if err != nil {
		return nil, err
	}
	to, err := read(ctx, after)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, pair := range pairUp(from.workloads, to.workloads) {
		was, is := pair[0].Holder, pair[1].Holder
		change := Change{Old: was.ID, New: is.ID, Broken: without(to.refused[is.ID], from.refused[was.ID])}
		if change.Gained, err = from.lacks(ctx, was, is); err != nil {
			return nil, err
		}
		if change.Lost, err = to.lacks(ctx, is, was); err != nil {
			return nil, err
		}
		if change.Old != change.New || len(change.Gained)+len(change.Lost)+len(change.Broken) > 0 {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(cmp.Or(a.New, a.Old), cmp.Or(b.New, b.Old)) })
	return changes, nil
}

func read(ctx context.Context, rel inspect.Release) (side, error) {
	if rel.Engine == nil {
		return side{}, nil
	}
	holders, err := rel.Holders(ctx)
	if err != nil {
		return side{}, err
	}
	described, err := rel.Workloads(ctx)
	own, objects := side{release: rel, refused: map[string][]string{}}, map[string]manifest.Object{}
	for _, each := range described {
		objects[each.ID] = rel.Objects[each.Document]
		for _, need := range each.Needs {
			if need.Decision == inspect.Denied && !slices.Contains(own.refused[each.ID], need.Phrase) {
				own.refused[each.ID] = append(own.refused[each.ID], need.Phrase)
			}
		}
	}
	for _, holder := range holders {
		own.workloads = append(own.workloads, workload{holder, objects[holder.ID]})
	}
	return own, err
}

// lacks gives what another workload holds and this side's own does not. The authorizer decides,
// so a permission that a wider rule still covers is no change.
func (s side) lacks(ctx context.Context, own, other inspect.Holder) ([]string, error) {
	missing := without(other.Allowed, own.Allowed)
	if own.ID != "" && len(missing) > 0 {
		questions := make([]inspect.Question, len(missing))
		for i, held := range missing {
			questions[i] = held.Question
			questions[i].Account = own.Account
		}
		answers, err := s.release.Ask(ctx, questions...)
		if err != nil {
			return nil, err
		}
		asked := missing
		missing = nil
		for i, answer := range answers {
			if answer.Decision != inspect.Allowed {
				missing = append(missing, asked[i])
			}
		}
	}
	words := phrases(missing)
	for _, role := range without(other.Foreign, own.Foreign) {
		words = append(words, "whatever "+role+" grants")
	}
	return words, nil
}

// phrases puts requests in words, with the verbs of one target together.
func phrases(requests []inspect.Holding) []string {
	verbs := map[string][]string{}
	for _, request := range requests {
		verbs[request.Target] = append(verbs[request.Target], request.Verb)
	}
	var words []string
	for _, object := range slices.Sorted(maps.Keys(verbs)) {
		words = append(words, strings.Join(slices.Sorted(slices.Values(verbs[object])), ", ")+" "+object)
	}
	return words
}

func without[T comparable](items, removed []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(removed, item) })
}
