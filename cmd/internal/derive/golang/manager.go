package golang

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

// caches is what the options of the program's controller-runtime managers say of their caches.
type caches struct {
	places []evidence.Place
	// bypassed holds the resources that are read from the API server, and narrowed those with namespaces of their own.
	bypassed, narrowed []resource
	unstructured       bool
}

func isManager(call program.Call) bool {
	name := call.Package() + "." + call.Name()
	return name == program.ControllerRuntime+".NewManager" || name == program.ControllerRuntime+"/pkg/manager.New"
}

func (r *reader) readCaches() caches {
	var found caches
	for _, instruction := range r.Instructions {
		call, isCall := program.CallOf(instruction)
		if !isCall || !isManager(call) {
			continue
		}
		options := call.Arg(1)
		found.places = append(found.places, r.cachePlaces(options)...)
		found.unstructured = found.unstructured || slices.ContainsFunc(r.Origins(options, "Client", "Cache", "Unstructured").Values, isTrue)
		found.bypassed = slices.Concat(found.bypassed,
			r.typesAt(options, "Client", "Cache", "DisableFor", program.Elements), r.typesAt(options, "ClientDisableCacheFor", program.Elements))
		if r.Origins(options, "Cache", "ByObject", program.Elements, "Namespaces").IsSet() {
			found.narrowed = append(found.narrowed, r.typesAt(options, "Cache", "ByObject", program.Keys)...)
		}
	}
	found.places = settled(found.places)
	return found
}

func (r *reader) cachePlaces(options ssa.Value) []evidence.Place {
	switch {
	case r.Origins(options, "NewCache").IsSet():
		return anyNamespace
	case r.Origins(options, "Cache", "DefaultNamespaces").IsSet():
		return r.places(options, "Cache", "DefaultNamespaces", program.Keys)
	case r.Origins(options, "Cache", "Namespaces").IsSet():
		return r.places(options, "Cache", "Namespaces", program.Elements)
	case r.Origins(options, "Namespace").IsSet():
		return r.places(options, "Namespace")
	default:
		return clusterWide
	}
}

func (r *reader) typesAt(value ssa.Value, path ...string) []resource {
	var resources []resource
	for _, object := range r.Concrete(value, path...).Values {
		if found := r.kinds.of(program.Named(object.Type())); found != nil {
			resources = append(resources, *found)
		}
	}
	return resources
}

func isTrue(value ssa.Value) bool {
	fixed, isConstant := value.(*ssa.Const)
	return isConstant && fixed.Value.Kind() == constant.Bool && constant.BoolVal(fixed.Value)
}

func isFalse(value ssa.Value) bool {
	_, isConstant := value.(*ssa.Const)
	return isConstant && !isTrue(value)
}

// readElection reads a manager's leader election, which is optional where a flag decides on it.
func (s site) readElection(options ssa.Value) {
	switched := s.Origins(options, "LeaderElection")
	if !switched.Unknown && all(switched.Values, isFalse) {
		return
	}
	s = s.because(leaderElection).optionalIf(switched.Unknown || !all(switched.Values, isTrue))
	places := ownNamespace
	if s.Origins(options, "LeaderElectionNamespace").IsSet() {
		places = ofOneObject(s.places(options, "LeaderElectionNamespace"))
	}
	lockType, _ := s.only(options, "LeaderElectionResourceLock")
	if lockKinds[lockType] == nil {
		lockType = "leases"
	}
	s.lock(lockKinds[lockType], places, s.names(options, "LeaderElectionID"))
	s.recordEvents(false, places)
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// watch records the informer that the manager's cache starts for each resource.
func (s site) watch(objects []object) {
	for _, one := range objects {
		places := s.caches.places
		if slices.Contains(s.caches.narrowed, one.resource) {
			places = anyNamespace
		}
		s.add(request{verbs: "list watch", resources: []resource{one.resource}, places: places})
	}
}
