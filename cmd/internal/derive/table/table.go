// Package table lays out what evidence shows for the policy, which decides its conditions for each container.
// The format is described in lib.scopecheck.needs.derived.
package table

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
)

// Table is the needs of one program.
type Table struct {
	Origin string `json:"origin"`
	Tests  []Test `json:"tests"`
	Cases  []Case `json:"cases"`
	// Calls are those under no condition whose requests are not known, and Unresolved is what else is not.
	Calls      []string `json:"calls"`
	Unresolved []string `json:"unresolved"`
}

// Source is a condition.Source, with its spellings apart.
type Source struct {
	Keys []string `json:"keys"`
	File string   `json:"file,omitempty"`
}

// Test is a question about what a container is told.
type Test struct {
	Source
	Check condition.Check `json:"check"`
	Text  string          `json:"text"`
}

// Case is the needs under one condition.
type Case struct {
	// Ways are alternatives. Each lists tests by their number from 1, negative for one that must fail.
	Ways [][]int `json:"ways"`
	// Doubt is what else the needs depend on, if anything.
	Doubt string `json:"doubt"`
	Rows  []Row  `json:"rows"`
	// Calls are those under this condition whose requests are not known.
	Calls []string `json:"calls,omitempty"`
}

// Row is some verbs on one target.
type Row struct {
	Verbs    []string `json:"verbs"`
	Group    string   `json:"group"`
	Resource string   `json:"resource"`
	Name     string   `json:"name"`
	URL      string   `json:"url,omitempty"`
	// In is a namespace, or a scope in angle brackets. Told stands in its place.
	In       string        `json:"in"`
	Told     *Source       `json:"told,omitempty"`
	Role     evidence.Role `json:"role,omitempty"`
	Optional bool          `json:"optional"`
	Reason   string        `json:"reason"`
	Call     Call          `json:"call"`
}

// Call is where a row's first request is made.
type Call struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// The values of a row's In and Name that name nothing. The second is told.unknown.
const (
	Own     = "<own>"
	Unknown = "<unknown>"
)

var doubts = map[condition.Level]string{condition.IfData: "data", condition.IfConfigured: "setting", condition.IfServed: "cluster"}

// Of lays out some evidence. The origin is that of its needs.
func Of(found evidence.Evidence, origin string) Table {
	t := Table{Origin: origin, Tests: []Test{}, Cases: []Case{}, Calls: []string{}, Unresolved: []string{}}
	numbers := map[condition.Test]int{}
	isConditional := map[evidence.Note]bool{}
	for _, one := range found.Conditional() {
		laid := Case{Doubt: doubts[one.Level], Rows: rows(one.Requests)}
		for _, call := range one.Unresolved {
			laid.Calls, isConditional[call] = append(laid.Calls, call.String()), true
		}
		for _, clauses := range one.Ways {
			way := make([]int, len(clauses))
			for i, clause := range clauses {
				if numbers[clause.Test] == 0 {
					t.Tests = append(t.Tests, Test{sourceOf(clause.Source), clause.Check, clause.Text})
					numbers[clause.Test] = len(t.Tests)
				}
				if way[i] = numbers[clause.Test]; !clause.Holds {
					way[i] = -way[i]
				}
			}
			laid.Ways = append(laid.Ways, way)
		}
		t.Cases = append(t.Cases, laid)
	}
	for _, call := range found.Unresolved {
		if !isConditional[call] {
			t.Calls = append(t.Calls, call.String())
		}
	}
	return t
}

func sourceOf(source condition.Source) Source {
	if source.File != "" {
		return Source{[]string{source.Key}, source.File}
	}
	return Source{Keys: source.Keys()}
}

func rows(requests []evidence.Request) []Row {
	var order []evidence.Request
	alike := map[evidence.Request][]evidence.Request{}
	for _, request := range requests {
		key := evidence.Request{Target: request.Target, Optional: request.Optional, Role: request.Role}
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], request)
	}
	laid := make([]Row, len(order))
	for i, key := range order {
		first := alike[key][0].At
		laid[i] = Row{
			Verbs: evidence.Verbs(alike[key]), Group: key.Group, Resource: key.Resource, URL: key.URL, Role: key.Role, Optional: key.Optional,
			Name: strings.Replace(key.Name, evidence.UnknownName, Unknown, 1), In: placeOf(key.Place),
			Reason: evidence.Reason(alike[key]), Call: Call{first.File, first.Line},
		}
		if key.Told.Key != "" {
			laid[i].Told = new(sourceOf(key.Told))
		}
	}
	slices.SortStableFunc(laid, func(a, b Row) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource)) })
	return laid
}

func placeOf(place evidence.Place) string {
	switch place {
	case evidence.OwnNamespace:
		return Own
	case evidence.AnyNamespace:
		return Unknown
	default:
		return place.Namespace
	}
}
