package golang

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
)

// ledger gathers the requests of a run, each with the condition under which any call at its position makes it.
type ledger struct {
	// lines is in the order of the run, so that the same program always gives the same tables.
	lines []*line
	index map[lineKey]*line
	// unresolved are the calls whose requests are not known, and runs their conditions.
	unresolved []evidence.Note
	runs       map[evidence.Note]condition.Cond
	// hasStranger says that the program has a client which does not ask as the pod.
	hasStranger bool
	// clusterScoped marks the resources that lie in no namespace.
	clusterScoped map[string]bool
}

type lineKey struct {
	evidence.Request
	// isAdrift marks a client of unknown origin, and isWatched the namespace of a watched object.
	isAdrift, isWatched bool
}

type line struct {
	lineKey
	when   condition.Cond
	number int
}

func newLedger() *ledger {
	return &ledger{index: map[lineKey]*line{}, runs: map[evidence.Note]condition.Cond{}, clusterScoped: map[string]bool{}}
}

func (l *ledger) addUnresolved(call evidence.Note, when condition.Cond) {
	if l.runs[call] != nil {
		l.runs[call] = l.runs[call].Or(when)
	} else if when != condition.Never {
		l.runs[call], l.unresolved = when, append(l.unresolved, call)
	}
}

func (l *ledger) add(verbs string, common evidence.Request, when condition.Cond, places []place, isAdrift bool) {
	for _, place := range places {
		common.Place = place.Place
		for common.Verb = range strings.FieldsSeq(verbs) {
			l.enter(lineKey{common, isAdrift, place.isWatched}, when.And(place.when))
		}
	}
}

func (l *ledger) enter(key lineKey, when condition.Cond) {
	if known := l.index[key]; known != nil {
		known.when = known.when.Or(when)
	} else if when != condition.Never {
		l.index[key] = &line{key, when, len(l.lines)}
		l.lines = append(l.lines, l.index[key])
	}
}

// certainty lowers a request whose client may be another cluster's.
func (l *ledger) certainty(one *line) condition.Cond {
	if one.isAdrift && l.hasStranger {
		return one.when.And(condition.IfConfigured.Cond())
	}
	return one.when
}

// requests gives all that may be made, whatever the pod is told. A place that depends on that is any namespace.
func (l *ledger) requests() []evidence.Request {
	var order []evidence.Request
	places, when := map[evidence.Request][]evidence.Place{}, map[evidence.Request]condition.Cond{}
	for _, one := range l.lines {
		call := one.Request
		if call.Place = (evidence.Place{}); when[call] == nil {
			order, when[call] = append(order, call), condition.Never
		}
		when[call] = when[call].Or(l.certainty(one))
		if !slices.Contains(places[call], one.Place) {
			places[call] = append(places[call], one.Place)
		}
	}
	var requests []evidence.Request
	for _, call := range order {
		made, level := call, when[call].Highest()
		if call.Detail == leaderElection {
			// Most programs have a flag for it.
			level = when[call].Lowest()
		}
		made.InCases = true
		made.Optional = made.Optional || level < condition.Sometime
		for _, made.Place = range whateverTold(places[call]) {
			requests = append(requests, made)
		}
	}
	return requests
}

func whateverTold(places []evidence.Place) []evidence.Place {
	isOwn := func(place evidence.Place) bool {
		return evidence.IsOwnNamespaceVariable(strings.TrimPrefix(place.Told.Key, "$"))
	}
	switch {
	case slices.ContainsFunc(places, isOwn) && len(places) <= 2:
		return []evidence.Place{evidence.OwnNamespace}
	case len(places) == 1 && places[0].Told.Key == "", !slices.ContainsFunc(places, func(place evidence.Place) bool { return place.Namespace == "" }):
		return places
	default:
		return []evidence.Place{evidence.AnyNamespace}
	}
}

// widen adds, for each request in the namespace of a watched object, the same where the program watches. Otherwise a
// Role in any one namespace would meet it.
func (l *ledger) widen() {
	var watches []*line
	for _, one := range l.lines {
		if one.Verb == "watch" && one.Name == "" && one.Role == "" && !l.clusterScoped[one.Spelling()] {
			watches = append(watches, one)
		}
	}
	for _, one := range slices.Clone(l.lines) {
		if !one.isWatched {
			continue
		}
		parent, _, _ := strings.Cut(one.Resource, "/")
		related := slices.DeleteFunc(slices.Clone(watches), func(watch *line) bool { return watch.Group != one.Group || watch.Resource != parent })
		if len(related) == 0 {
			related = watches
		}
		for _, where := range agreed(related) {
			wider := one.Request
			wider.Place, wider.Role, wider.Optional = where.Place, evidence.Widening, true
			l.enter(lineKey{Request: wider, isAdrift: one.isAdrift}, one.when.And(where.when))
		}
	}
}

// agreed gives the places of some watches. All namespaces count only where none of them is limited.
func agreed(watches []*line) []place {
	var places []place
	limited := condition.Never
	for _, watch := range watches {
		if watch.Place != evidence.ClusterWide {
			limited = limited.Or(watch.when.AtBest())
		}
		if i := slices.IndexFunc(places, func(known place) bool { return known.Place == watch.Place }); i >= 0 {
			places[i].when = places[i].when.Or(watch.when)
		} else if watch.Place != evidence.AnyNamespace {
			places = append(places, place{Place: watch.Place, when: watch.when})
		}
	}
	for i := range places {
		if places[i].Place == evidence.ClusterWide {
			places[i].when = places[i].when.And(limited.Not())
		}
	}
	return places
}

// levels are those that the policy tells apart, from the surest.
var levels = []condition.Level{condition.Sometime, condition.IfData, condition.IfConfigured, condition.IfServed}

type caseKey struct {
	when  condition.Cond
	level condition.Level
}

// cases groups the requests by condition and level. It leaves out each that another call makes at least as surely.
func (l *ledger) cases() []evidence.Case {
	l.widen()
	var cases []evidence.Case
	positions := map[caseKey]int{}
	caseFor := func(key caseKey) *evidence.Case {
		if _, isKnown := positions[key]; !isKnown {
			positions[key], cases = len(cases), append(cases, caseOf(key))
		}
		return &cases[positions[key]]
	}
	for _, one := range l.essential() {
		surer := condition.Never
		for _, level := range levels {
			if when := one.when.AtLeast(level); when != surer {
				held := caseFor(caseKey{when, level})
				surer, held.Requests = when, append(held.Requests, one.Request)
			}
		}
	}
	for _, call := range l.unresolved {
		if when := l.runs[call].AtBest(); when != condition.Always {
			held := caseFor(caseKey{when, condition.IfData})
			held.Unresolved = append(held.Unresolved, call)
		}
	}
	return cases
}

func caseOf(key caseKey) evidence.Case {
	if ways, areFew := key.when.Ways(); areFew {
		return evidence.Case{Ways: ways, Level: key.level}
	}
	return evidence.Case{Ways: [][]condition.Clause{key.when.Essentials()}, Level: min(key.level, condition.IfConfigured)}
}

// essential gives the lines that no other one for the same request covers.
func (l *ledger) essential() []line {
	alike := map[evidence.Request][]line{}
	for _, one := range l.lines {
		entry := line{one.lineKey, l.certainty(one), one.number}
		if entry.Optional {
			entry.when = entry.when.And(condition.IfData.Cond())
		}
		key := evidence.Request{Verb: one.Verb, Target: one.Target, Role: one.Role}
		// Calls under the same condition all stay, since the comment that makes one optional is read later.
		covers := func(a, b line) bool {
			return b.when.Implies(a.when) && (a.when != b.when || len(alike[key]) >= mostAlike)
		}
		if !slices.ContainsFunc(alike[key], func(other line) bool { return covers(other, entry) }) {
			alike[key] = append(slices.DeleteFunc(alike[key], func(other line) bool { return other.when != entry.when && covers(entry, other) }), entry)
		}
	}
	kept := slices.Concat(slices.Collect(maps.Values(alike))...)
	slices.SortStableFunc(kept, func(a, b line) int { return cmp.Compare(a.number, b.number) })
	return kept
}

// mostAlike bounds the calls that are kept for one request under one condition.
const mostAlike = 3
