package golang

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

// readControllerRuntime reads a call of a package below controller-runtime's module.
func (s site) readControllerRuntime(below string) {
	switch name := s.Name(); {
	case isManager(s.Call):
		s.readElection(s.Arg(1))
	case name == "GetEventRecorderFor" || name == "GetEventRecorder":
		s.recordEvents(name == "GetEventRecorder", anyNamespace)
	case name == "CreateOrUpdate" || name == "CreateOrPatch":
		s.readObjects("get", s.Arg(1), s.Arg(2), s.Arg(2), "ObjectMeta")
		s.write("create", "", s.Arg(2))
		s.write(strings.ToLower(strings.TrimPrefix(name, "CreateOr")), "", s.Arg(2))
	case below == "/pkg/builder" && strings.HasSuffix(s.Owner(), "Builder") && !strings.Contains(s.Owner(), "Webhook"):
		if slices.Contains([]string{"For", "Owns", "Watches", "WatchesMetadata"}, name) {
			s.because(name).watch(s.objects(s.Arg(0)))
		}
	case below == "/pkg/controller" && name == "Watch" && len(s.Args) > 1:
		s.because(name).watch(s.objects(s.Arg(0)))
	case below == "/pkg/source" && (name == "Kind" || name == "TypedKind"):
		s.because("source").watch(s.objects(s.Arg(1)))
	case name == "IndexField" || name == "GetInformer":
		s.because(name).watch(s.objects(s.ArgFor("obj")))
	case name == "GetInformerForKind":
		s.because(name).watch(s.objectsOfKind(s.ArgFor("gvk")))
	case below == "/pkg/client" && s.Receiver != nil:
		s.readClient()
	}
}

var writeVerbs = map[string]string{
	"Create": "create", "Update": "update", "Patch": "patch", "Apply": "patch", "Delete": "delete", "DeleteAllOf": "deletecollection",
}

func (s site) readClient() {
	switch owner, name := s.Owner(), s.Name(); {
	case owner == "Reader" && name == "Get":
		s.readObjects("get", s.Receiver, s.Arg(2), s.Arg(1))
	case owner == "Reader" && name == "List":
		s.readObjects("list", s.Receiver, s.Arg(1), nil)
	case owner == "WithWatch" && name == "Watch":
		s.add(request{verbs: "watch", resources: resourcesOf(s.objects(s.Arg(1))), places: s.listedPlaces()})
	case owner == "Writer" && writeVerbs[name] != "":
		s.write(writeVerbs[name], "", s.Arg(1))
	case owner == "SubResourceWriter" || owner == "SubResourceReader" || owner == "StatusWriter":
		s.readSubresource()
	}
}

func (s site) readSubresource() {
	getters, complete := s.makers(s.Receiver)
	for _, getter := range getters {
		subresources, known := []string{"status"}, true
		if getter.Name() != "Status" {
			subresources, known = s.Texts(getter.Arg(0))
		}
		complete = complete && known
		for _, subresource := range subresources {
			s.write(cmp.Or(writeVerbs[s.Name()], "get"), subresource, s.Arg(1))
		}
	}
	if !complete || len(getters) == 0 {
		s.unresolved("the subresource is known only at run time")
	}
}

// write records a request that never goes through the cache.
func (s site) write(verb, subresource string, value ssa.Value) {
	for _, one := range s.objects(value) {
		made := request{verbs: verb, resources: []resource{one.resource}, subresource: subresource}
		made.places = ofOneObject(s.places(one.value, "ObjectMeta", "Namespace"))
		if verb != "deletecollection" && (verb != "create" || subresource != "") {
			made.names = s.names(one.value, "ObjectMeta", "Name")
		}
		s.add(made)
		if s.applies() && subresource == "" {
			made.verbs = "create"
			s.optionalIf(true).because("if the object is absent").add(made)
		}
	}
}

// applies reports whether a call is a server-side apply.
func (s site) applies() bool {
	return s.Name() == "Apply" || s.Name() == "Patch" && slices.ContainsFunc(s.Origins(s.Arg(2)).Values, func(patch ssa.Value) bool { return patch.Name() == "Apply" })
}

// readObjects records a get or list, which takes an informer where the client reads from the manager's cache.
func (s site) readObjects(verb string, client, value, key ssa.Value, keyPath ...string) {
	route := s.routeOf(s.Concrete(client), mostWrappers)
	if route == 0 {
		s.unresolved("whether this client reads from a cache is not known")
	}
	objects := s.objects(value)
	for _, one := range objects {
		bypasses := slices.Contains(s.caches.bypassed, one.resource) || one.unstructured && !s.caches.unstructured
		if route&fromCache != 0 || route&fromManager != 0 && !bypasses {
			s.because("cached " + s.Name()).watch([]object{one})
		}
		if route&fromServer == 0 && (route&fromManager == 0 || !bypasses) {
			continue
		}
		made := request{verbs: verb, resources: []resource{one.resource}, places: anyNamespace, names: unknownName}
		if verb == "list" {
			made.places, made.names = s.listedPlaces(), nil
		} else if len(objects) == 1 {
			made.places = ofOneObject(s.places(key, append(keyPath, "Namespace")...))
			made.names = s.names(key, append(keyPath, "Name")...)
		}
		s.add(made)
	}
}

// listedPlaces gives the namespaces in the options of a List.
func (s site) listedPlaces() []evidence.Place {
	options := s.Concrete(s.Arg(2), program.Elements)
	var places []evidence.Place
	for _, option := range options.Values {
		switch fullName(option.Type()) {
		case program.ControllerRuntime + "/pkg/client.InNamespace":
			places = append(places, s.places(option)...)
		case program.ControllerRuntime + "/pkg/client.ListOptions":
			if s.Origins(option, "Namespace").IsSet() {
				places = append(places, s.places(option, "Namespace")...)
			}
		}
	}
	switch {
	case options.Unknown:
		return anyNamespace
	case places == nil:
		return clusterWide
	default:
		return settled(places)
	}
}

// route is the set of ways in which a client may read.
type route int

const (
	fromServer route = 1 << iota
	fromCache
	// fromManager is the cache, but for the kinds that bypass it.
	fromManager
)

// mostWrappers bounds how many clients around a client are looked through.
const mostWrappers = 4

func (r *reader) routeOf(clients program.Origins, depth int) (found route) {
	for _, client := range clients.Values {
		call, isCall := program.CallOf(client)
		switch {
		case depth == 0:
		case !isCall || !strings.HasPrefix(call.Package(), program.ControllerRuntime):
			for _, field := range clientFields(client.Type()) {
				found |= r.routeOf(r.Stored(field), depth-1)
			}
		case call.Name() == "GetClient":
			found |= fromManager
		case call.Name() == "GetCache" || strings.HasSuffix(call.Package(), "/cache"):
			found |= fromCache
		case call.Name() == "GetAPIReader" || call.Name() == "New" || call.Name() == "NewWithWatch":
			found |= fromServer
		default:
			found |= r.routeOf(r.Concrete(call.Arg(0)), depth-1)
		}
	}
	return found
}

// clientFields gives the fields by which a struct, such as a reconciler, is a client itself.
func clientFields(of types.Type) (fields []*types.Var) {
	if named := program.Named(of); named != nil {
		if holder, isStruct := named.Type().Underlying().(*types.Struct); isStruct {
			for field := range holder.Fields() {
				if field.Embedded() && methodOf(field.Type(), "List") != nil {
					fields = append(fields, field)
				}
			}
		}
	}
	return fields
}
