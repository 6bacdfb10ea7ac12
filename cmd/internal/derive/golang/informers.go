package golang

import (
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

var informerMaker = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(\w+Informer)(?:WithOptions)?$`)

// readInformer reads a call that starts an informer. A lister only reads what its informer holds.
func (s site) readInformer() {
	watched := request{verbs: "list watch"}
	switch name, maker := s.Name(), informerMaker.FindStringSubmatch(s.Name()); {
	case name == "ForResource":
		watched.resources = s.resourcesIn(s.Arg(0))
		watched.places, watched.names = s.scopeOfFactory(s.Receiver, mostFactorySteps)
	case name == "Informer" || name == "TypedInformer" || name == "Lister":
		watched.resources = s.listedBy(s.Owner())
		watched.places, watched.names = s.scopeOfFactory(s.Receiver, mostFactorySteps)
	case maker == nil || s.Receiver != nil:
		return
	case s.Parameter("gvr") >= 0:
		watched.resources = s.resourcesIn(s.ArgFor("gvr"))
		watched.places, watched.names = s.scopeOfMaker(s.Call)
	default:
		watched.resources = s.listedBy(maker[1])
		watched.places, watched.names = s.scopeOfMaker(s.Call)
	}
	s.because("informer").add(watched)
}

// listedBy gives the resource of a type such as PodInformer. A GenericInformer has none.
func (s site) listedBy(informer string) []resource {
	declared := s.Object.Pkg().Scope().Lookup(informer)
	if declared == nil || informer == "GenericInformer" {
		return nil
	}
	if lister := methodOf(declared.Type(), "Lister"); lister != nil {
		if list := methodOf(lister.Signature().Results(), "List"); list != nil && list.Signature().Results().Len() > 0 {
			if items, isSlice := list.Signature().Results().At(0).Type().(*types.Slice); isSlice {
				if found := s.kinds.of(program.Named(items.Elem())); found != nil {
					return []resource{*found}
				}
			}
		}
	}
	s.unresolved("the resource of " + informer + " is not known")
	return nil
}

// mostFactorySteps bounds the way back from factory.Core().V1().Pods() to the factory.
const mostFactorySteps = 6

// scopeOfFactory gives the places and names that the factory of an informer is limited to.
func (r *reader) scopeOfFactory(value ssa.Value, steps int) (places []evidence.Place, names []string) {
	calls, complete := r.makers(value)
	if !complete || steps == 0 {
		return anyNamespace, nil
	}
	for _, call := range calls {
		var more []evidence.Place
		switch {
		case strings.HasPrefix(call.Name(), "New"):
			more, names = r.scopeOfMaker(call)
		case call.Receiver != nil:
			more, names = r.scopeOfFactory(call.Receiver, steps-1)
		default:
			more, names = r.scopeOfFactory(call.Arg(0), steps-1)
		}
		places = append(places, more...)
	}
	return settled(places), names
}

func (r *reader) scopeOfMaker(call program.Call) (places []evidence.Place, names []string) {
	names = r.selectedNames(call.ArgFor("tweakListOptions", "optionsModifier", "fieldSelector"))
	if call.Parameter("namespace") >= 0 {
		return r.places(call.ArgFor("namespace")), names
	}
	if !call.Signature.Variadic() {
		return clusterWide, names
	}
	options, complete := r.makers(call.Arg(len(call.Args)-1), program.Elements)
	for _, option := range options {
		switch option.Name() {
		case "WithNamespace":
			places = append(places, r.places(option.Arg(0))...)
		case "WithTweakListOptions":
			names = r.selectedNames(option.Arg(0))
		}
	}
	switch {
	case !complete:
		return anyNamespace, names
	case places == nil:
		return clusterWide, names
	default:
		return settled(places), names
	}
}

func (s site) readListWatch() {
	if !strings.HasSuffix(s.Name(), "ListWatchFromClient") {
		return
	}
	group, knowsGroup := s.groupOfClient(s.Arg(0))
	plurals, knowsPlurals := s.Texts(s.ArgFor("resource"))
	if !knowsGroup || !knowsPlurals {
		s.unresolved("the resource is known only at run time")
		return
	}
	watched := request{verbs: "list watch"}
	for _, plural := range plurals {
		watched.resources = append(watched.resources, resource{group: group, plural: plural})
	}
	watched.places, watched.names = s.scopeOfMaker(s.Call)
	s.because("informer").add(watched)
}
