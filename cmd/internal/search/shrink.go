package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/verdict"
)

// mostAttempts bounds how many of a fault's sightings are shrunk while each proves to be explained away.
const mostAttempts = 4

// sighting is a finding, and the settings of the trial that showed it.
type sighting struct {
	finding            verdict.Finding
	settings, compared settings
}

// isShownBy reports whether a finding is the one sighted, or takes it in with others of the same cause.
func (s sighting) isShownBy(other verdict.Finding) bool {
	if identityOf(other) == identityOf(s.finding) {
		return true
	}
	wanted := s.finding.Permission
	return wanted != nil && other.Rule == s.finding.Rule && other.Level == s.finding.Level && kindIn(other.Object) == kindIn(s.finding.Object) &&
		slices.ContainsFunc(manifest.List(other.Extra, "permissions"), func(listed any) bool {
			return manifest.Text(listed, "resource") == wanted.Resource && (manifest.Text(listed, "namespace") == "") == (wanted.Namespace == "")
		})
}

// suspect is a fault that some trial showed.
type suspect struct {
	sightings []sighting
	found     *Found
}

// shrinkAll finds the smallest setting for each fault.
func (s *search) shrinkAll(ctx context.Context, given []verdict.Finding) ([]Found, error) {
	base := make([]Found, len(given))
	for i, finding := range given {
		base[i].Finding = finding
	}
	var suspects []*suspect
	for _, id := range slices.SortedFunc(maps.Keys(s.sightings), func(a, b identity) int {
		return cmp.Or(cmp.Compare(a.fingerprint, b.fingerprint), cmp.Compare(a.level, b.level))
	}) {
		suspects = append(suspects, &suspect{sightings: s.sightings[id]})
	}
	if err := inParallel(ctx, suspects, s.confirm); err != nil {
		return nil, err
	}
	var found []Found
	for _, one := range suspects {
		if one.found != nil && !s.isKnown(one.found.Finding) {
			found = append(found, *one.found)
		}
	}
	// Of one fault's levels, failure sorts before warning.
	slices.SortStableFunc(found, func(a, b Found) int {
		return cmp.Or(cmp.Compare(a.Finding.Fingerprint, b.Finding.Fingerprint), cmp.Compare(a.Finding.Level, b.Finding.Level), a.least.weight()-b.least.weight())
	})
	found = slices.CompactFunc(found, func(a, b Found) bool { return a.Finding.Fingerprint == b.Finding.Fingerprint })
	found = slices.DeleteFunc(slices.Clone(found), func(one Found) bool {
		return one.joinsFailures(found) || slices.ContainsFunc(found, one.follows) || slices.ContainsFunc(base, one.follows)
	})
	slices.SortStableFunc(found, func(a, b Found) int {
		return cmp.Or(cmp.Compare(a.Finding.Reproduce, b.Finding.Reproduce), cmp.Compare(a.Finding.Message, b.Finding.Message))
	})
	return found, nil
}

// follows reports whether a finding is only what a simpler one looks like under further settings: the same rule
// speaks of the same access in another place or under another name, or a warning is about a workload that fails already.
func (f Found) follows(simpler Found) bool {
	a, b := f.Finding, simpler.Finding
	switch {
	case len(simpler.least) >= len(f.least) || !f.least.hasAll(simpler.least):
		return false
	case a.Level == verdict.Warning && b.Level == verdict.Failure:
		return len(simpler.least) > 0 && (a.Object == b.Object || slices.Contains(a.Workloads, b.Object) || slices.Contains(b.Workloads, a.Object))
	case a.Rule != b.Rule || a.Level != b.Level:
		return false
	case a.Permission == nil || b.Permission == nil:
		return a.Key == b.Key && len(simpler.least) > 0
	default:
		return a.Permission.Resource == b.Permission.Resource && slices.Equal(a.Permission.Verbs, b.Permission.Verbs) &&
			(len(simpler.least) > 0 || nameIn(a.Object) == nameIn(b.Object))
	}
}

// joinsFailures reports whether a warning takes nothing but several settings that each fail by themselves.
func (f Found) joinsFailures(found []Found) bool {
	rest := f.least
	for _, other := range found {
		if other.Finding.Level == verdict.Failure && len(other.least) < len(f.least) && f.least.hasAll(other.least) {
			rest = rest.without(other.least...)
		}
	}
	return f.Finding.Level == verdict.Warning && len(rest) == 0
}

func kindIn(id string) string { return id[:strings.Index(id, "/")+1] }

func nameIn(id string) string { return id[strings.LastIndex(id, "/")+1:] }

// confirm shrinks the simplest sighting, and keeps the fault if a check with just that setting would report it.
func (s *search) confirm(ctx context.Context, one *suspect) error {
	slices.SortStableFunc(one.sightings, func(a, b sighting) int { return a.settings.weight() - b.settings.weight() })
	var explained []settings
	for _, seen := range one.sightings {
		if len(explained) == mostAttempts || slices.ContainsFunc(explained, seen.settings.hasAll) {
			continue
		}
		shrinker := shrinker{search: s, fault: seen}
		least := shrinker.shrink(ctx, seen.settings)
		if shrinker.err != nil {
			return shrinker.err
		}
		if len(least) == 0 || least.isFarFetched() {
			return nil
		}
		rendered := s.renderWith(ctx, least)
		if rendered.err != nil {
			return nil //nolint:nilerr // A setting that does not render is no finding.
		}
		judged, err := s.judgeFully(ctx, rendered, least)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(judged.Findings, seen.isShownBy); at >= 0 {
			one.found = &Found{judged.Findings[at], rendered.Release, least}
			one.found.Finding.Reproduce = least.flags()
			return nil
		}
		explained = append(explained, least)
	}
	return nil
}

// isFarFetched marks a fault that takes switching off nearly everything, such as every collector of an exporter.
func (ss settings) isFarFetched() bool {
	const mostOff = 4
	return len(slices.DeleteFunc(slices.Clone(ss), func(one setting) bool { return one.value != false })) > mostOff
}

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
	fault sighting
	// compares is set for a fault that shows only beside another render.
	compares bool
	err      error
}

func (s *shrinker) shrink(ctx context.Context, seen settings) settings {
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
	var judged verdict.Verdict
	if s.compares {
		judged, s.err = s.judgeWithout(ctx, rendered, own, s.fault.compared)
	} else {
		judged, s.err = s.evaluate(ctx, rendered.Release, nil)
	}
	return slices.ContainsFunc(judged.Findings, s.fault.isShownBy)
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
