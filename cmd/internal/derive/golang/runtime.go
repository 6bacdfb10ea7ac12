package golang

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

// readControllerRuntime reads a call of a package below controller-runtime's module.
func (s site) readControllerRuntime(below string) machine.Value {
	switch name := s.Name(); {
	case isManager(s.Call):
		return s.makeManager()
	case name == "GetEventRecorderFor" || name == "GetEventRecorder":
		s.optionally(eventRecorder).recordEvents(name == "GetEventRecorder", machine.Lost)
	case s.Owner() == "EventRecorder":
		s.readEvent()
	case name == "SetControllerReference":
		owners, _ := s.objects(s.Arg(0))
		s.readOwner(owners)
	case name == "CreateOrUpdate" || name == "CreateOrPatch":
		return s.readUpsert()
	case below == "/pkg/client" && s.Receiver != nil:
		return s.readClient()
	default:
		s.readWatch(below)
	}
	return nil
}

// readWatch reads the calls that have a cache start an informer.
func (s site) readWatch(below string) {
	from, watched, detail := s.Receiver, s.Arg(0), s.Name()
	switch name := s.Name(); {
	case below == "/pkg/builder" && !strings.Contains(s.Owner(), "Webhook") && slices.Contains([]string{"For", "Owns", "Watches", "WatchesMetadata"}, name):
	case name == "Watch" && len(s.Args) > 1 && strings.HasSuffix(below, "/controller"):
	case below == "/pkg/source" && (name == "Kind" || name == "TypedKind"):
		from, watched, detail = s.Arg(0), s.asObject(1), "source"
	case below == "/pkg/source" && name == "NewKindWithCache":
		from, detail = s.Arg(1), "source"
	case name == "IndexField" || name == "GetInformer":
		watched = s.ArgFor("obj")
	case name == "GetInformerForKind":
		for _, one := range s.objectsOfKind(s.ArgFor("gvk")) {
			s.Under(one.when, func() { s.because(name).watch(from, one.resource) })
		}
		return
	default:
		return
	}
	s.eachObject(watched, func(one object) { s.because(detail).watch(from, one.resource) })
}

// asObject gives an argument as a client.Object, which a generic function takes by its own type.
func (s site) asObject(position int) machine.Value {
	declared := s.Signature.Params().At(position).Type()
	if types.IsInterface(declared) {
		return s.Arg(position)
	}
	return s.Arg(position).Map(func(term machine.Term) machine.Value { return machine.Of(machine.Boxed{Type: declared, Is: term}) })
}

// readUpsert reads CreateOrUpdate(ctx, client, object, mutate).
func (s site) readUpsert() machine.Value {
	object := s.Arg(2)
	s.readObjects("get", s.Arg(1), object, object)
	mayExist := isFetched(object)
	s.Apply(s.Arg(3))
	switch {
	case s.FollowsSuccess("Get", object):
		// It has just been found.
	case mayExist:
		s.optionally("if the object is absent").write("create", "", object)
	default:
		s.write("create", "", object)
	}
	// An object that was not changed is not sent.
	if !s.Arg(3).DoesNothing() {
		s.write(strings.ToLower(strings.TrimPrefix(s.Name(), "CreateOr")), "", object)
	}
	s.receive(object, machine.Lost, object.At("Namespace"))
	return s.Results(machine.Lost, machine.MayFail(condition.IfData))
}

var writeVerbs = map[string]string{
	"Create": "create", "Update": "update", "Patch": "patch", "Apply": "patch", "Delete": "delete", "DeleteAllOf": "deletecollection",
}

func (s site) readClient() machine.Value {
	var of resource
	verb := cmp.Or(writeVerbs[s.Name()], strings.ToLower(s.Name()))
	if objects, _ := s.objects(s.ArgFor("obj", "list")); len(objects) == 1 {
		of = objects[0].resource
	}
	content, err := s.outcome(verb, of)
	switch owner := s.Owner(); {
	case owner == "Reader" && verb == "get":
		s.readObjects(verb, s.Receiver, s.Arg(2), s.Arg(1))
		s.receive(s.Arg(2), content, s.Arg(1).At("Namespace"))
	case owner == "Reader" && verb == "list":
		s.readObjects(verb, s.Receiver, s.Arg(1), nil)
		s.receive(s.Arg(1), content, nil)
	case owner == "WithWatch" && verb == "watch":
		s.eachObject(s.Arg(1), func(one object) { s.add(request{verbs: verb, resource: one.resource, namespaces: s.listedIn()}) })
	case owner == "Writer":
		s.write(verb, "", s.Arg(1))
		if strings.HasSuffix(of.plural, "reviews") {
			s.receive(s.Arg(1), content, nil)
		}
	case owner == "SubResourceWriter" || owner == "SubResourceReader" || owner == "StatusWriter":
		s.readSubresource(verb)
	default:
		return nil
	}
	return s.Results(machine.Lost, err)
}

func (s site) readSubresource(verb string) {
	subresources := fromMakers(s.Receiver, func(getter *machine.Made) machine.Value {
		if getter.Name() == "Status" {
			return machine.Of("status")
		}
		return getter.Arg(0)
	})
	for _, option := range subresources {
		if subresource, _ := machine.Text(option.Is); subresource != "" {
			s.Under(option.When, func() { s.write(verb, subresource, s.Arg(1)) })
		} else {
			s.unresolved("the subresource is known only at run time")
		}
	}
}

// write records a request that never goes through the cache.
func (s site) write(verb, subresource string, value machine.Value) {
	s.eachObject(value, func(one object) {
		made := request{verbs: verb, resource: one.resource, subresource: subresource, namespaces: one.value.At("Namespace"), isForOne: true}
		if verb == "deletecollection" {
			made.namespaces = s.listedIn()
		} else if verb != "create" || subresource != "" {
			made.names = one.value.At("Name")
		}
		s.add(made)
		if verb == "create" || verb == "update" || verb == "patch" {
			s.readContent(made, one.value)
		}
		if s.applies() && subresource == "" {
			made.verbs = "create"
			s.optionally("if the object is absent").add(made)
		}
	})
}

// applies reports whether a call is a server-side apply.
func (s site) applies() bool {
	return s.Name() == "Apply" || s.Name() == "Patch" && s.Arg(2).Where(func(patch machine.Term) bool {
		variable, isMade := patch.(*machine.Made)
		return isMade && variable.Name() == "Apply"
	}) != condition.Never
}

// readObjects records a get or list, which takes an informer where the client reads from a cache.
func (s site) readObjects(verb string, client, value, key machine.Value) {
	for _, option := range s.innermost(client, mostWrappers) {
		s.Under(option.When, func() {
			s.eachObject(value, func(one object) {
				direct := s.isDirect(option.Is, one)
				made := request{verbs: verb, resource: one.resource, namespaces: s.listedIn()}
				if verb == "get" {
					made.namespaces, made.names, made.isForOne = key.At("Namespace"), key.At("Name"), true
				}
				s.Under(direct, func() { s.add(made) })
				s.Under(direct.Not(), func() { s.because("cached "+s.Name()).watchIn(made.namespaces, machine.Of(option.Is), one.resource) })
			})
		})
	}
}

// isDirect gives the condition under which a client reads an object from the API server.
func (s site) isDirect(client machine.Term, one object) condition.Cond {
	made, isMade := client.(*machine.Made)
	switch {
	case !isMade && len(s.managers) == 0:
		return condition.Always
	case !isMade:
		s.unresolved("whether this client reads from a cache is not known")
		return s.bypasses(machine.Lost, one).Or(condition.IfConfigured.Cond())
	case made.Name() == "GetClient":
		return s.bypasses(machine.Of(made), one)
	case made.Name() == "GetCache" || strings.HasSuffix(made.Package(), "/cache"):
		return condition.Never
	case made.Name() == "New":
		return made.Arg(1).At("Cache", "Reader").IsSet().And(condition.IfConfigured.Cond()).Not()
	default:
		return condition.Always
	}
}

// mostWrappers bounds how many clients around a client are looked through.
const mostWrappers = 4

// innermost looks through the clients that wrap another: the library's, and the program's structs that embed one.
func (r *reader) innermost(client machine.Value, depth int) machine.Value {
	return client.Map(func(term machine.Term) machine.Value {
		made, isMade := machine.Unboxed(term).(*machine.Made)
		boxed, isBoxed := term.(machine.Boxed)
		switch {
		case term == nil:
			return nil
		case depth == 0:
		case isMade && strings.HasSuffix(made.Package(), "/pkg/client") && made.Parameter("c") == 0:
			return r.innermost(made.Arg(0), depth-1)
		case isMade && strings.HasPrefix(made.Package(), program.ControllerRuntime):
			return machine.Of(made)
		case isBoxed && embeddedClient(boxed.Type) != "":
			return r.innermost(machine.Of(term).At(embeddedClient(boxed.Type)), depth-1)
		}
		return machine.Lost
	})
}

// embeddedClient gives the field by which a struct, such as a reconciler, is a client itself, or "".
func embeddedClient(of types.Type) string {
	if named := program.Named(of); named != nil {
		if holder, isStruct := named.Type().Underlying().(*types.Struct); isStruct {
			for field := range holder.Fields() {
				if field.Embedded() && program.MethodOf(field.Type(), "List") != nil {
					return field.Name()
				}
			}
		}
	}
	return ""
}

// listedIn gives the namespaces in the options of a List.
func (s site) listedIn() machine.Value {
	return orAll(s.Elements(s.Arg(2)).Map(func(option machine.Term) machine.Value {
		boxed, isBoxed := option.(machine.Boxed)
		switch name := program.FullName(boxed.Type); {
		case !isBoxed:
			return machine.Lost
		case name == program.ControllerRuntime+"/pkg/client.InNamespace":
			return machine.Of(boxed.Is)
		case strings.HasSuffix(name, "Options"):
			return slices.DeleteFunc(slices.Clone(machine.Of(boxed).At("Namespace")), func(one machine.Option) bool { return one.Is == nil })
		default:
			return nil
		}
	}))
}
