package golang

import (
	"go/types"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

var informerMaker = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(\w+Informer)(?:WithOptions)?$`)

// readInformer reads a call that starts an informer. A lister only reads what its informer holds.
func (s site) readInformer() {
	fromFactory := func(of resource) { s.watchAsFactory(of, s.Receiver, mostFactorySteps) }
	asMade := func(of resource) { s.watchAsMade(of, s.Call) }
	switch name := s.Name(); {
	case name == "ForResource":
		s.eachResource(s.Arg(0), fromFactory)
	case name == "Informer" || name == "TypedInformer" || name == "Lister":
		for _, of := range s.listedBy(s.Owner()) {
			fromFactory(of)
		}
	case s.Receiver != nil || !informerMaker.MatchString(name):
	case s.Parameter("gvr") >= 0:
		s.eachResource(s.ArgFor("gvr"), asMade)
	default:
		for _, of := range s.listedBy(informerMaker.FindStringSubmatch(name)[1]) {
			asMade(of)
		}
	}
}

// listedBy gives the resource of a type such as PodInformer. A GenericInformer has none.
func (s site) listedBy(informer string) []resource {
	declared := s.Object.Pkg().Scope().Lookup(informer)
	if declared == nil || informer == "GenericInformer" {
		return nil
	}
	if lister := program.MethodOf(declared.Type(), "Lister"); lister != nil {
		if list := program.MethodOf(lister.Signature().Results(), "List"); list != nil && list.Signature().Results().Len() > 0 {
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

// watchAsFactory records an informer within the limits of the factory that a value comes from.
func (s site) watchAsFactory(of resource, value machine.Value, steps int) {
	if steps == 0 || !s.eachMaker(value, func(made *machine.Made) {
		if strings.HasPrefix(made.Name(), "New") && made.Receiver == nil {
			s.watchAsMade(of, made.Call)
		} else {
			s.watchAsFactory(of, parentOf(made.Call), steps-1)
		}
	}) {
		s.because("informer").add(request{verbs: "list watch", resource: of, namespaces: machine.Lost})
	}
}

// watchAsMade records an informer within the limits that the call which makes it, or its factory, sets.
func (s site) watchAsMade(of resource, maker machine.Call) {
	watched := request{verbs: "list watch", resource: of, namespaces: maker.ArgFor("namespace")}
	watched.names = s.selectedName(machine.Join(maker.ArgFor("fieldSelector"), s.tweaked(maker.ArgFor("tweakListOptions", "optionsModifier"))))
	if watched.namespaces == nil && maker.Signature.Variadic() {
		watched.namespaces = orAll(s.Elements(maker.Args[len(maker.Args)-1]).Map(func(term machine.Term) machine.Value {
			switch option, isMade := term.(*machine.Made); {
			case !isMade:
				return machine.Lost
			case option.Name() == "WithNamespace":
				return option.Arg(0)
			case option.Name() == "WithTweakListOptions":
				watched.names = s.selectedName(s.tweaked(option.Arg(0)))
			}
			return nil
		}))
	}
	s.because("informer").add(watched)
}

// orAll adds all namespaces, for where none is named.
func orAll(namespaces machine.Value) machine.Value {
	return machine.Join(namespaces, machine.Zero.Under(namespaces.Where(func(machine.Term) bool { return true }).Not()))
}

// tweaked gives the field selector that a function puts in the options of a list.
func (s site) tweaked(tweak machine.Value) machine.Value {
	declared := s.typeNamed(metaV1, "ListOptions")
	if declared == nil || tweak.IsSet() == condition.Never {
		return nil
	}
	options := machine.Of(s.NewCell(declared, machine.Zero))
	s.Apply(tweak, options)
	return options.At("FieldSelector")
}

func (r *reader) typeNamed(path, name string) types.Type {
	for _, pkg := range r.Packages {
		if pkg.Path() == path && pkg.Scope().Lookup(name) != nil {
			return pkg.Scope().Lookup(name).Type()
		}
	}
	return nil
}

func (s site) readListWatch() {
	if !strings.HasSuffix(s.Name(), "ListWatchFromClient") {
		return
	}
	group, knowsGroup := s.groupOfClient(s.Arg(0))
	for _, option := range s.ArgFor("resource") {
		if plural, _ := machine.Text(option.Is); knowsGroup && plural != "" {
			s.Under(option.When, func() { s.watchAsMade(resource{group: group, plural: plural}, s.Call) })
		} else {
			s.unresolved("the resource is known only at run time")
		}
	}
}
