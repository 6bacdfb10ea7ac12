package golang

import (
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// place is where a request is made, under a condition.
type place struct {
	evidence.Place
	when condition.Cond
	// isWatched marks the namespace of an object that the program watches.
	isWatched bool
}

// placesOf gives the places that a namespace stands for. Where it is open which of two it is, as between a default and
// what may override it, the place is any namespace.
func placesOf(namespace machine.Value, isForOne bool) []place {
	var places []place
	unknown, everywhere, named := condition.Never, condition.Never, condition.Never
	for _, option := range namespace {
		one := placeOf(machine.Unboxed(option.Is))
		one.when = option.When
		switch places = append(places, one); one.Place {
		case evidence.AnyNamespace:
			unknown = unknown.Or(one.when.AtBest())
		case evidence.ClusterWide:
			everywhere = everywhere.Or(one.when.AtBest())
		default:
			named = named.Or(one.when.AtBest())
		}
	}
	open := unknown.Or(everywhere.And(named))
	if isForOne {
		open = unknown.Or(everywhere)
	}
	var settled []place
	for _, one := range places {
		sure := one.when.AtLeast(condition.Sometime).And(open.Not())
		if one.Place == evidence.ClusterWide {
			sure = open.Not()
		}
		settled = append(settled, place{one.Place, one.when.And(sure), false}, place{evidence.AnyNamespace, one.when.And(sure.Not()), one.isWatched})
	}
	return settled
}

func placeOf(term machine.Term) place {
	if name, isConstant := machine.Text(term); isConstant {
		return place{Place: evidence.In(name)}
	}
	told, isTold := term.(machine.Told)
	switch {
	case isTold && told.Key == condition.Namespace:
		return place{Place: evidence.OwnNamespace}
	case isTold && told.Key != condition.Words && told.Key != condition.Arguments:
		return place{Place: evidence.Place{Told: told.Source}}
	}
	unknown, _ := term.(machine.Unknown)
	return place{Place: evidence.AnyNamespace, isWatched: unknown.Watched}
}

// orOwn takes an empty namespace for the pod's own.
func orOwn(namespace machine.Value) machine.Value {
	return namespace.Map(func(term machine.Term) machine.Value {
		if term == nil {
			return ownNamespace
		}
		return machine.Of(term)
	})
}

type name struct {
	text string
	when condition.Cond
}

// mostNames bounds the names of one request.
const mostNames = 4

// namesOf gives the names that a value stands for.
func namesOf(value machine.Value) []name {
	if value == nil {
		return []name{{"", condition.Always}}
	}
	var names []name
	for _, option := range value {
		text, _ := machine.Text(option.Is)
		if text == "" || len(value) > mostNames {
			return []name{{evidence.UnknownName, condition.Always}}
		}
		names = append(names, name{text, option.When})
	}
	return names
}

// mostSelectorParts bounds how deep the making of a field selector is followed.
const mostSelectorParts = 5

// selectedName gives a name for a list or watch whose field selector picks one object, which a named rule allows.
func (r *reader) selectedName(selector machine.Value) machine.Value {
	if r.mentionsName(selector, mostSelectorParts) {
		return machine.Lost
	}
	return nil
}

func (r *reader) mentionsName(value machine.Value, depth int) bool {
	return depth > 0 && value.Where(func(term machine.Term) bool {
		switch term := machine.Unboxed(term).(type) {
		case string:
			return strings.Contains(term+"=", "metadata.name=")
		case machine.Spliced:
			return strings.Contains(term.Known, "metadata.name=")
		case *machine.List:
			return r.mentionsName(r.keysOf(machine.Of(term)), depth-1) || r.mentionsName(r.Elements(machine.Of(term)), depth-1)
		case *machine.Made:
			return r.mentionsName(term.Receiver, depth-1) || r.mentionsName(term.Arg(0), depth-1)
		default:
			return false
		}
	}) != condition.Never
}

// selectedNamespace gives the namespace that a field selector picks, to which a cache then keeps.
func (r *reader) selectedNamespace(selector machine.Value, depth int) machine.Value {
	const key = "metadata.namespace"
	return selector.Map(func(term machine.Term) machine.Value {
		switch term := machine.Unboxed(term).(type) {
		case string:
			if namespace, picks := strings.CutPrefix(term, key+"="); picks {
				return machine.Of(strings.TrimPrefix(namespace, "="))
			}
		case machine.Spliced:
			if term.Known == key+"=" && term.Rest.Key != "" {
				return machine.Of(term.Rest)
			} else if strings.Contains(term.Known, key+"=") {
				return machine.Lost
			}
		case *machine.List:
			found, holds := r.Lookup(machine.Of(term), machine.Of(key))
			return found.Under(holds)
		case *machine.Made:
			if field, _ := term.Arg(0).Text(); field == key && term.Name() == "OneTermEqualSelector" {
				return term.Arg(1)
			} else if depth > 0 {
				return r.selectedNamespace(machine.Join(term.Receiver, term.Arg(0)), depth-1)
			}
		}
		return nil
	})
}

func (r *reader) keysOf(table machine.Value) (keys machine.Value) {
	for _, entry := range r.Entries(table) {
		keys = machine.Join(keys, entry.Key.Under(entry.When))
	}
	return keys
}

// pairs calls a function with the group and another field of each struct that a value may be, such as a
// GroupVersionResource. It reports whether those are all.
func pairs(value machine.Value, field string, visit func(group, other string, when condition.Cond)) (complete bool) {
	complete = len(value) > 0
	for _, option := range value {
		groups, others := machine.Of(option.Is).At("Group"), machine.Of(option.Is).At(field)
		for _, group := range groups {
			for _, other := range others {
				groupText, knowsGroup := machine.Text(group.Is)
				otherText, _ := machine.Text(other.Is)
				if other.Is == nil && len(value)+len(others) > 2 {
					// It has not been set yet.
					continue
				}
				if !knowsGroup || otherText == "" || len(groups) > 1 && len(others) > 1 {
					complete = false
					continue
				}
				visit(groupText, otherText, option.When.And(group.When).And(other.When))
			}
		}
	}
	return complete
}

// eachResource calls a function for each resource that a GroupVersionResource may be, and lists the call if that is not all.
func (s site) eachResource(value machine.Value, visit func(resource)) {
	if !pairs(value, "Resource", func(group, plural string, when condition.Cond) {
		s.Under(when, func() { visit(resource{group: group, plural: plural}) })
	}) {
		s.unresolved("the resource is known only at run time")
	}
}

// eachMaker calls a function for each call that may have made a value, and reports whether nothing else may have.
func (r *reader) eachMaker(value machine.Value, visit func(*machine.Made)) (complete bool) {
	complete = value.IsSet() != condition.Never
	for _, option := range value {
		if made, isMade := machine.Unboxed(option.Is).(*machine.Made); isMade && made.Signature != nil {
			r.Under(option.When, func() { visit(made) })
		} else if option.Is != nil {
			complete = false
		}
	}
	return complete
}

// fromMakers gives what a function makes of each call that may have made a value. Anything else gives an unknown.
func fromMakers(value machine.Value, read func(*machine.Made) machine.Value) machine.Value {
	result := value.Map(func(term machine.Term) machine.Value {
		if made, isMade := machine.Unboxed(term).(*machine.Made); isMade && made.Signature != nil {
			return read(made)
		} else if term == nil {
			return nil
		}
		return machine.Lost
	})
	if len(result) == 0 {
		return machine.Lost
	}
	return result
}
