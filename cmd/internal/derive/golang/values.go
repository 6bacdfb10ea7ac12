package golang

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

var (
	ownNamespace = []evidence.Place{evidence.OwnNamespace}
	anyNamespace = []evidence.Place{evidence.AnyNamespace}
	clusterWide  = []evidence.Place{evidence.ClusterWide}
	unknownName  = []string{evidence.UnknownName}
)

// places gives the namespaces that the part of a value at a path stands for.
func (r *reader) places(value ssa.Value, path ...string) []evidence.Place {
	origins := r.Origins(value, path...)
	var places []evidence.Place
	for _, origin := range origins.Values {
		if namespace, isConstant := program.Text(origin); isConstant {
			places = append(places, evidence.In(namespace))
		} else if r.isOwnNamespace(origin) {
			places = append(places, evidence.OwnNamespace)
		} else {
			return anyNamespace
		}
	}
	if origins.Unknown || origins.Unset {
		return anyNamespace
	}
	return settled(places)
}

// settled gives places that all hold, or any namespace. All namespaces beside some others is a default
// that a setting overrides, and so is a name beside the pod's own.
func settled(places []evidence.Place) []evidence.Place {
	var distinct []evidence.Place
	for _, place := range places {
		if !slices.Contains(distinct, place) {
			distinct = append(distinct, place)
		}
	}
	if len(distinct) == 0 || len(distinct) > 1 && slices.ContainsFunc(distinct, func(place evidence.Place) bool { return place.Namespace == "" }) {
		return anyNamespace
	}
	return distinct
}

// ofOneObject corrects the places of a request for one object, which cannot be in all namespaces.
func ofOneObject(places []evidence.Place) []evidence.Place {
	if slices.Equal(places, clusterWide) {
		return anyNamespace
	}
	return places
}

func (r *reader) isOwnNamespace(origin ssa.Value) bool {
	call, isCall := program.CallOf(origin)
	if !isCall || call.Package() != "os" && call.Package() != "io/ioutil" {
		return false
	}
	read, known := r.Texts(call.Arg(0))
	return known && len(read) == 1 && (evidence.IsOwnNamespaceVariable(read[0]) || read[0] == evidence.OwnNamespaceFile)
}

// names gives the names that the part of a value at a path stands for.
func (r *reader) names(value ssa.Value, path ...string) []string {
	if names, known := r.Texts(value, path...); known && !slices.Contains(names, "") {
		return names
	}
	return unknownName
}

// mostSelectorParts bounds how deep the making of a field selector is followed.
const mostSelectorParts = 5

// selectedNames gives a name for a list or watch whose field selector picks one object, which a named rule allows.
func (r *reader) selectedNames(selector ssa.Value, path ...string) []string {
	if r.mentionsName(r.Origins(selector, path...), mostSelectorParts) {
		return unknownName
	}
	return nil
}

func (r *reader) mentionsName(origins program.Origins, depth int) bool {
	return depth > 0 && slices.ContainsFunc(origins.Values, func(origin ssa.Value) bool {
		if text, isConstant := program.Text(origin); isConstant {
			return strings.Contains(text+"=", "metadata.name=")
		}
		if closure, isClosure := origin.(*ssa.MakeClosure); isClosure {
			origin = closure.Fn
		}
		// A function that tweaks the options of a list.
		if tweak, isFunction := origin.(*ssa.Function); isFunction {
			return len(tweak.Params) == 1 && r.mentionsName(r.Origins(tweak.Params[0], program.Here, "FieldSelector"), depth-1)
		}
		made, isMade := origin.(ssa.Instruction)
		return isMade && slices.ContainsFunc(made.Operands(nil), func(part *ssa.Value) bool { return r.mentionsName(r.Origins(*part), depth-1) })
	})
}

// pairs gives the group and another field of each struct that a value may be, such as a GroupVersionResource.
func (r *reader) pairs(value ssa.Value, field string) (pairs [][2]string, complete bool) {
	literals := r.Origins(value, program.Literals)
	complete = !literals.Unknown && len(literals.Values) > 0
	for _, literal := range literals.Values {
		groups, knowsGroups := r.Texts(literal, program.Here, "Group")
		others, knowsOthers := r.Texts(literal, program.Here, field)
		if !knowsGroups || !knowsOthers || len(groups) > 1 && len(others) > 1 || slices.Contains(others, "") {
			complete = false
			continue
		}
		for _, group := range groups {
			for _, other := range others {
				pairs = append(pairs, [2]string{group, other})
			}
		}
	}
	return pairs, complete
}

// resourcesIn gives what a GroupVersionResource or GroupResource may be, and lists the call if that is not all.
func (s site) resourcesIn(value ssa.Value) []resource {
	pairs, complete := s.pairs(value, "Resource")
	if !complete {
		s.unresolved("the resource is known only at run time")
	}
	resources := make([]resource, len(pairs))
	for i, pair := range pairs {
		resources[i] = resource{group: pair[0], plural: pair[1]}
	}
	return resources
}

// makers gives the calls that may have made a value, and whether nothing else may have.
func (r *reader) makers(value ssa.Value, path ...string) (calls []program.Call, complete bool) {
	origins := r.Origins(value, path...)
	complete = !origins.Unknown
	for _, origin := range origins.Values {
		if call, isCall := program.CallOf(origin); isCall {
			calls = append(calls, call)
		} else {
			complete = false
		}
	}
	return calls, complete
}

// fullName gives a type's name after its import path, without the star of a pointer, or "".
func fullName(of types.Type) string {
	if named := program.Named(of); named != nil && named.Pkg() != nil {
		return named.Pkg().Path() + "." + named.Name()
	}
	return ""
}
