// Package compare says what each workload gains and loses from one release to another.
package compare

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/query/inspect"
)

// Change is what differs for one workload.
type Change struct {
	// Old and New are the workload's ids. One is empty for a workload that was added or removed.
	Old, New string
	// Gained and Lost are permissions in words.
	Gained, Lost []string
	// Broken are the needs that are refused in the new release, and were not in the old one.
	Broken []string
}

// side is one release with its workloads.
type side struct {
	release inspect.Release
	holders []inspect.Holder
	// refused holds the phrases of the needs that are denied, by workload.
	refused map[string][]string
}

// Releases gives the workloads that differ, in the order of their ids.
func Releases(ctx context.Context, before, after inspect.Release) ([]Change, error) {
	from, err := read(ctx, before)
	if err != nil {
		return nil, err
	}
	to, err := read(ctx, after)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, pair := range pairUp(from.holders, to.holders) {
		was, is := pair[0], pair[1]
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
	holders, err := rel.Holders(ctx)
	if err != nil {
		return side{}, err
	}
	workloads, err := rel.Workloads(ctx)
	refused := map[string][]string{}
	for _, workload := range workloads {
		for _, need := range workload.Needs {
			if need.Decision == inspect.Denied && !slices.Contains(refused[workload.ID], need.Phrase) {
				refused[workload.ID] = append(refused[workload.ID], need.Phrase)
			}
		}
	}
	return side{rel, holders, refused}, err
}

// pairUp matches workloads by id, and then by name, since a setting may change the kind or the namespace.
func pairUp(before, after []inspect.Holder) [][2]inspect.Holder {
	var pairs [][2]inspect.Holder
	before, after = slices.Clone(before), slices.Clone(after)
	name := func(id string) string { return id[strings.LastIndex(id, "/")+1:] }
	for _, same := range []func(a, b string) bool{
		func(a, b string) bool { return a == b },
		func(a, b string) bool { return name(a) == name(b) },
	} {
		before = slices.DeleteFunc(before, func(was inspect.Holder) bool {
			index := slices.IndexFunc(after, func(is inspect.Holder) bool { return same(was.ID, is.ID) })
			if index >= 0 {
				pairs = append(pairs, [2]inspect.Holder{was, after[index]})
				after = slices.Delete(after, index, index+1)
			}
			return index >= 0
		})
	}
	for _, removed := range before {
		pairs = append(pairs, [2]inspect.Holder{removed, {}})
	}
	for _, added := range after {
		pairs = append(pairs, [2]inspect.Holder{{}, added})
	}
	return pairs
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
