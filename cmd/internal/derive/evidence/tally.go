package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// What a tally keeps, so that a log of any length takes bounded memory.
const (
	mostNames      = 3
	mostNamespaces = 8
	mostTargets    = 100_000
)

// Tally sums up the requests of a log. Many names of one resource become any name, and many namespaces the cluster.
// Its zero value is ready.
type Tally struct {
	sums map[Request]*sum
	// overflow is the first request that found no room.
	overflow Position
}

// sum holds, for one verb of one account on one resource, the first request for each place and name.
type sum struct {
	first               map[Target]Request
	anyName, everywhere bool
}

// Add counts a request.
func (t *Tally) Add(request Request) {
	key := request.bare()
	key.Name, key.Place, key.Detail = "", Place{}, request.Detail
	held := t.sums[key]
	if held == nil {
		if len(t.sums) == mostTargets {
			t.overflow = cmp.Or(t.overflow, request.At)
			return
		}
		if t.sums == nil {
			t.sums = map[Request]*sum{}
		}
		// The name of a pod does not outlive it.
		held = &sum{first: map[Target]Request{}, anyName: strings.HasPrefix(request.Resource+"/", "pods/")}
		t.sums[key] = held
	}
	if held.keep(request) {
		held.widen()
	}
}

// keep stores a request unless an earlier one has its target, and reports whether it is new.
func (s *sum) keep(request Request) bool {
	if s.anyName && request.Name != "" {
		request.Name = UnknownName
	}
	if s.everywhere {
		request.Place = ClusterWide
	}
	earlier, seen := s.first[request.Target]
	if !seen || request.At.Line < earlier.At.Line {
		s.first[request.Target] = request
	}
	return !seen
}

func (s *sum) widen() {
	names, places := map[string]bool{}, map[Place]bool{}
	for target := range s.first {
		names[target.Name], places[target.Place] = true, true
	}
	delete(names, "")
	s.anyName, s.everywhere = s.anyName || len(names) > mostNames, s.everywhere || len(places) > mostNamespaces
	kept := slices.Collect(maps.Values(s.first))
	clear(s.first)
	for _, request := range kept {
		s.keep(request)
	}
}

// Evidence gives the sums. A request in the account's own namespace names none, so that it holds for any release.
func (t *Tally) Evidence() Evidence {
	var found Evidence
	for _, held := range t.sums {
		for _, request := range held.first {
			if home, _, _ := strings.Cut(request.Account, "/"); request.Namespace == home {
				request.Namespace = ""
			}
			found.Add(request.Verb, request)
		}
	}
	if t.overflow != (Position{}) {
		found.Unread = append(found.Unread, Note{t.overflow, "too many different requests from here on; choose one account with --as"})
	}
	return found
}
