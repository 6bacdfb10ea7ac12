package golang

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/models"
	"scopecheck/cmd/internal/derive/golang/program"
)

var ownNamespace = models.OwnNamespace

func isManager(call machine.Call) bool {
	name := strings.TrimPrefix(call.Package(), program.ControllerRuntime) + "." + call.Name()
	return name == ".NewManager" || name == "/pkg/manager.New"
}

// makeManager reads what a manager asks for by itself, and gives it.
func (s site) makeManager() machine.Value {
	options := s.Arg(1)
	elects, _ := s.Decide(options.At("LeaderElection"))
	s.Under(elects.And(options.At("LeaderElectionResourceLockInterface").IsSet().Not()), func() {
		namespace := orOwn(options.At("LeaderElectionNamespace"))
		s.locks(options.At("LeaderElectionResourceLock"), s.usualLock(), namespace, options.At("LeaderElectionID"))
		// The elector's events are core ones, whichever group the program's own recorder uses. None repeats, so none is patched.
		s.optionally(leaderElection).add(request{verbs: "create", resource: resource{plural: "events"}, namespaces: namespace, isForOne: true})
	})
	guards := options.At("Metrics", "FilterProvider").Where(func(term machine.Term) bool {
		function, isFunction := term.(*ssa.Function)
		return isFunction && function.Name() == "WithAuthenticationAndAuthorization"
	})
	s.Under(guards.And(s.Same(options.At("Metrics", "BindAddress"), machine.Of("0")).Not()), func() {
		s.optionally(secureMetrics).add(request{verbs: "create", resource: resource{group: "authentication.k8s.io", plural: "tokenreviews"}})
		s.optionally(secureMetrics).add(request{verbs: "create", resource: resource{group: "authorization.k8s.io", plural: "subjectaccessreviews"}})
	})
	manager := s.Make(s.Call)
	s.managers = machine.Join(s.managers, manager.Under(s.When().AtBest()))
	return s.Results(manager, machine.MayFail(condition.IfData))
}

// usualLock gives the type of lock that this version of controller-runtime takes unless told otherwise.
func (s site) usualLock() string {
	var minor int
	_, _ = fmt.Sscanf(s.Declaring(s.Object).Version, "v0.%d", &minor)
	switch {
	case minor == 0 || minor >= 12:
		return "leases"
	case minor >= 7:
		return "configmapsleases"
	default:
		return "configmaps"
	}
}

// cacheOf gives the managers or caches that a client, a builder or the like comes from. For one that was lost on
// the way, that is any manager.
func (r *reader) cacheOf(value machine.Value) machine.Value {
	found := value.Map(func(term machine.Term) machine.Value {
		made, isMade := machine.Unboxed(term).(*machine.Made)
		switch {
		case term == nil:
			return nil
		case !isMade || made.Signature == nil:
			return r.managers
		case isManager(made.Call) || made.Name() == "New" && (strings.HasSuffix(made.Package(), "/pkg/cache") || strings.HasSuffix(made.Package(), "/pkg/cluster")):
			return machine.Of(made)
		case r.caches[made] == nil:
			r.caches[made] = r.cacheOf(parentOf(made.Call))
		}
		return r.caches[made]
	})
	if len(found) == 0 {
		found = r.managers
	}
	if len(found) == 0 {
		return machine.Lost
	}
	return found
}

// watch records the informer that a cache starts for a resource.
func (s site) watch(from machine.Value, of resource) { s.watchIn(machine.Zero, from, of) }

// watchIn is watch for a read in some namespace.
func (s site) watchIn(namespace, from machine.Value, of resource) {
	for _, option := range s.cacheOf(from) {
		watched := request{verbs: "list watch", resource: of, namespaces: machine.Lost}
		if made, isMade := option.Is.(*machine.Made); isMade {
			watched.namespaces, watched.names = s.limitsOf(made, of)
			watched.namespaces = startedBy(namespace, watched.namespaces)
		}
		s.Under(option.When.AtBest(), func() { s.add(watched) })
	}
}

// startedBy gives the namespaces of a cache in which a read starts an informer. A cache of several has one for each.
func startedBy(read, held machine.Value) machine.Value {
	named, several := condition.Never, condition.Never
	for _, option := range held {
		if option.Is != nil {
			named, several = named.Or(option.When.AtBest()), several.Or(named.And(option.When.AtBest()))
		}
	}
	if several == condition.Never {
		return held
	}
	return machine.Choose(several, read.Map(func(term machine.Term) machine.Value {
		if where := placeOf(machine.Unboxed(term)); where.Place == evidence.ClusterWide || where.isWatched {
			return held
		}
		return machine.Of(term)
	}), held)
}

// limitsOf gives the namespaces in which a manager or a cache holds a resource, and the name if it holds one object.
func (s site) limitsOf(made *machine.Made, of resource) (namespaces, name machine.Value) {
	options := made.Arg(1)
	switch {
	case strings.HasSuffix(made.Package(), "/pkg/cluster"):
		return machine.Lost, nil
	case !isManager(made.Call):
		return s.limitsIn(options, machine.Zero, of)
	}
	namespaces, name = s.limitsIn(options.At("Cache"), options.At("Namespace"), of)
	return options.At("NewCache").Map(func(maker machine.Term) machine.Value {
		builder, isMade := maker.(*machine.Made)
		switch {
		case maker == nil:
			return namespaces
		case isMade && builder.Name() == "MultiNamespacedCacheBuilder":
			return s.Elements(builder.Arg(0))
		case isMade && builder.Name() == "BuilderWithOptions":
			var built machine.Value
			built, name = s.limitsIn(builder.Arg(0), options.At("Namespace"), of)
			return built
		case isMade:
			return machine.Lost
		}
		return s.ownCache(machine.Of(maker), options, of)
	}), name
}

// ownCache gives the namespaces of the cache that a function of the program makes from the manager's options.
func (s site) ownCache(maker, options machine.Value, of resource) machine.Value {
	return fromMakers(s.Apply(maker, machine.Lost, options.At("Cache")).Result(0), func(made *machine.Made) machine.Value {
		if made.Name() != "New" {
			return machine.Lost
		}
		namespaces, _ := s.limitsIn(made.Arg(1), options.At("Namespace"), of)
		return namespaces
	})
}

// limitsIn reads a cache's options, in the forms that they have had.
func (s site) limitsIn(options, single machine.Value, of resource) (namespaces, name machine.Value) {
	named := slices.Concat(s.keysOf(options.At("DefaultNamespaces")), s.Elements(options.At("Namespaces")))
	for _, option := range machine.Join(single, options.At("Namespace")) {
		if option.Is != nil {
			named = append(named, option)
		}
	}
	named = append(named, s.selectedNamespace(machine.Join(options.At("DefaultFieldSelector"), options.At("DefaultSelector", "Field")), mostSelectorParts)...)
	namespaces, name = orAll(named), s.selectedName(options.At("DefaultFieldSelector"))
	for _, entry := range slices.Concat(s.Entries(options.At("ByObject")), s.Entries(options.At("SelectorsByObject"))) {
		applies, own := s.isAmong(of, entry.Key).And(entry.When), s.keysOf(entry.Cell.Load().At("Namespaces"))
		if applies == condition.Never {
			continue
		}
		own = machine.Join(own, s.selectedNamespace(entry.Cell.Load().At("Field"), mostSelectorParts))
		namespaces = machine.Choose(applies.And(own.Where(func(machine.Term) bool { return true })), own, namespaces)
		selectors := machine.Join(entry.Cell.Load().At("Field"), s.Elements(entry.Cell.Load().At("Namespaces")).At("FieldSelector"))
		name = machine.Join(name, s.selectedName(selectors))
	}
	return namespaces, name
}

// isAmong gives the condition under which some objects hold one of a resource.
func (r *reader) isAmong(of resource, value machine.Value) condition.Cond {
	objects, _ := r.objects(value)
	among := condition.Never
	for _, one := range objects {
		if one.resource == of {
			among = among.Or(one.when)
		}
	}
	return among
}

// bypasses gives the condition under which a manager's client reads an object from the API server.
func (s site) bypasses(client machine.Value, one object) condition.Cond {
	direct := condition.Never
	for _, option := range s.cacheOf(client) {
		made, isMade := option.Is.(*machine.Made)
		if !isMade || !isManager(made.Call) {
			continue
		}
		options := made.Arg(1)
		when := s.isAmong(one.resource, machine.Join(s.Elements(options.At("Client", "Cache", "DisableFor")), s.Elements(options.At("ClientDisableCacheFor"))))
		if _, isUncached := s.Decide(options.At("Client", "Cache", "Unstructured")); one.unstructured {
			when = when.Or(isUncached)
		}
		// A client of the program's own making may read either way.
		when = when.Or(options.At("NewClient").IsSet().And(condition.IfConfigured.Cond()))
		direct = direct.Or(when.And(option.When.AtBest()))
	}
	return direct
}
