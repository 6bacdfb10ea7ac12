package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"scopecheck/cmd/internal/model/verdict"
)

const (
	// mostAttempts bounds how many of a fault's sightings are shrunk while the policy excuses each.
	mostAttempts = 6
	// mostOff is how many switches a user may be thought to turn off at once. More would be, say, every collector of an exporter.
	mostOff = 4
)

// sighting is a trial that showed a fault.
type sighting struct {
	Found
	settings, compared settings
}

// sight notes the faults of a trial that the user's values do not show.
func (s *search) sight(t *trial) {
	for _, finding := range t.findings {
		if finding.Level == verdict.Skipped || finding.Level == verdict.Invalid {
			continue
		}
		seen := sighting{Found{finding, t.judged.Release}, t.all, t.compared}
		for _, one := range signsOf(finding) {
			if s.reported.covers(one) {
				continue
			}
			if len(s.sightings[one]) > 0 && s.sightings[one][0].settings.weight() <= t.all.weight() {
				// Only the simplest sighting's release is ever shown.
				s.sightings[one] = append(s.sightings[one], sighting{settings: t.all, compared: t.compared})
			} else {
				s.sightings[one] = slices.Insert(s.sightings[one], 0, seen)
			}
		}
	}
	t.findings, t.judged = nil, nil
}

// suspect is a fault that some trials showed, and what became of it.
type suspect struct {
	sign
	sightings []sighting
	found     []Found
}

// confirmAll accounts for every fault that was sighted, the gravest and simplest first.
func (s *search) confirmAll(ctx context.Context) ([]Found, error) {
	var open []*suspect
	for _, one := range slices.SortedFunc(maps.Keys(s.sightings), s.bySimplicity) {
		open = append(open, &suspect{sign: one, sightings: s.sightings[one]})
	}
	var found []Found
	for len(open) > 0 {
		var round []*suspect
		round, open = oneForEachFinding(open)
		if err := inParallel(ctx, round, s.confirm); err != nil {
			return nil, err
		}
		for _, one := range round {
			for _, each := range one.found {
				if slices.ContainsFunc(signsOf(each.Finding), func(shown sign) bool { return !s.reported.covers(shown) }) {
					s.reported.add(each.Finding)
					found = append(found, each)
				}
			}
		}
		open = slices.DeleteFunc(open, func(one *suspect) bool { return s.reported.covers(one.sign) })
	}
	return found, nil
}

func (s *search) bySimplicity(a, b sign) int {
	return cmp.Or(
		a.level.Rank()-b.level.Rank(),
		s.sightings[a][0].settings.weight()-s.sightings[b][0].settings.weight(),
		cmp.Compare(a.fault, b.fault),
	)
}

// oneForEachFinding puts off the further faults of a finding, since shrinking the first mostly settles them too.
func oneForEachFinding(suspects []*suspect) (now, later []*suspect) {
	taken := map[string]bool{}
	for _, one := range suspects {
		if fingerprint := one.sightings[0].Finding.Fingerprint; taken[fingerprint] {
			later = append(later, one)
		} else {
			taken[fingerprint], now = true, append(now, one)
		}
	}
	return now, later
}

// confirm shrinks a fault's sightings, simplest first, until the policy lets one stand at its level.
func (s *search) confirm(ctx context.Context, one *suspect) error {
	slices.SortStableFunc(one.sightings, func(a, b sighting) int { return a.settings.weight() - b.settings.weight() })
	simplest := one.sightings[0]
	if one.level == verdict.Left {
		one.found = []Found{simplest.under(simplest.settings)}
		return nil
	}
	var tried []settings
	for _, seen := range one.sightings {
		if slices.ContainsFunc(tried, seen.settings.hasAll) {
			continue
		}
		if len(tried) == mostAttempts {
			one.found = append(one.found, simplest.givenUp(seen.settings, "several other settings that show it are excused"))
			break
		}
		shrinker := shrinker{search: s, wanted: one.sign, seen: seen}
		least := shrinker.shrink(ctx)
		if shrinker.err != nil {
			return shrinker.err
		}
		tried = append(tried, least)
		found, err := s.settle(ctx, one.fault, least)
		if err != nil {
			return err
		}
		if found == nil {
			continue
		}
		if least.isFarFetched() {
			*found = found.givenUp(least, "it takes more switches turned off than a user would")
		}
		one.found = append(one.found, *found)
		if found.Finding.Level.Rank() <= one.level.Rank() {
			break
		}
	}
	slices.SortStableFunc(one.found, func(a, b Found) int { return a.Finding.Level.Rank() - b.Finding.Level.Rank() })
	one.found = one.found[:min(len(one.found), 1)]
	return nil
}

// settle asks the policy what a fault amounts to under the least settings that show it.
// It gives nil for one that the user's own values show, and excuse.
func (s *search) settle(ctx context.Context, fault string, least settings) (*Found, error) {
	if len(least) == 0 {
		return nil, nil
	}
	rendered := s.renderWith(ctx, least)
	if rendered.err != nil {
		return nil, ctx.Err()
	}
	rendered.Release.Context.Proposal = s.proposal(rendered, least)
	judged, err := s.judgeFully(ctx, rendered, least)
	finding, isShown := gravestWith(judged.Findings, fault)
	if err != nil || !isShown {
		return nil, err
	}
	if finding.Level == verdict.Failure {
		rendered.Release.Context.Proposal.Companion, err = s.companion(ctx, rendered, least, finding, judged.Findings)
		if err == nil && rendered.Release.Context.Proposal.Companion != "" {
			judged, err = s.judgeFully(ctx, rendered, least)
			finding, _ = gravestWith(judged.Findings, fault)
		}
	}
	found := Found{finding, rendered.Release}.under(least)
	return &found, err
}

func gravestWith(findings []verdict.Finding, fault string) (finding verdict.Finding, isShown bool) {
	for _, other := range findings {
		if slices.Contains(other.Faults, fault) && (!isShown || other.Level.Rank() < finding.Level.Rank()) {
			finding, isShown = other, true
		}
	}
	return finding, isShown
}

func (ss settings) isFarFetched() bool {
	return len(slices.DeleteFunc(slices.Clone(ss), func(one setting) bool { return one.value != false })) > mostOff
}

func (f Found) under(least settings) Found {
	f.Finding.Reproduce, f.Finding.Settings = least.flags(), len(least)
	return f
}

func (f Found) givenUp(under settings, reason string) Found {
	f.Finding = f.Finding.Noting("given up", reason)
	f.Finding.Level = verdict.Skipped
	return f.under(under)
}
