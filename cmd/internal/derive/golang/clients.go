package golang

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

// operation is what a method of a client asks for. An empty verb is no request.
type operation struct{ verb, subresource string }

// typedMethods are the methods of the typed, dynamic and metadata clients.
var typedMethods = map[string]operation{
	"Get": {"get", ""}, "List": {"list", ""}, "Watch": {"watch", ""}, "Create": {"create", ""}, "Update": {"update", ""},
	"Patch": {"patch", ""}, "Apply": {"patch", ""}, "Delete": {"delete", ""}, "DeleteCollection": {"deletecollection", ""},

	"UpdateStatus": {"update", "status"}, "ApplyStatus": {"patch", "status"}, "PatchStatus": {"patch", "status"},
	"GetScale": {"get", "scale"}, "UpdateScale": {"update", "scale"}, "ApplyScale": {"patch", "scale"},
	"Evict": {"create", "eviction"}, "EvictV1": {"create", "eviction"}, "EvictV1beta1": {"create", "eviction"},
	"GetLogs": {"get", "log"}, "ProxyGet": {"get", "proxy"}, "Bind": {"create", "binding"}, "CreateToken": {"create", "token"},
	"UpdateEphemeralContainers": {"update", "ephemeralcontainers"}, "UpdateResize": {"update", "resize"},
	"UpdateApproval": {"update", "approval"}, "Finalize": {"update", "finalize"},

	"CreateWithEventNamespace": {"create", ""}, "UpdateWithEventNamespace": {"update", ""},
	"PatchWithEventNamespace": {"patch", ""}, "Search": {"list", ""}, "GetFieldSelector": {},
}

// readTyped reads a call of a generated client, such as a PodInterface.
func (s site) readTyped() {
	kind := strings.TrimSuffix(strings.TrimSuffix(s.Owner(), "Interface"), "Expansion")
	served := servedType(s.Object.Pkg().Scope().Lookup(kind + "Interface"))
	if kind == "" || kind == s.Owner() || served == nil && kind != "Eviction" {
		return
	}
	found := s.kinds.of(served)
	if kind == "Eviction" {
		found = &resource{plural: "pods"}
	}
	asked, isKnown := typedMethods[strings.TrimSuffix(s.Name(), "WithContext")]
	switch {
	case !isKnown:
		s.unresolved("the request of this method is not known")
	case found == nil:
		s.unresolved("the API group of " + kind + " is not known")
	case asked.verb != "":
		s.ask(asked, []resource{*found}, s.typedPlaces(asked))
	}
}

// typedPlaces gives the namespaces that the client was made for, as in Pods(namespace).
func (s site) typedPlaces(asked operation) []evidence.Place {
	getters, complete := s.makers(s.Receiver)
	var places []evidence.Place
	for _, getter := range getters {
		if getter.Signature.Params().Len() == 0 {
			return clusterWide
		}
		places = append(places, asked.within(s.places(getter.Arg(0)))...)
	}
	if !complete {
		return anyNamespace
	}
	return settled(places)
}

func (o operation) isForCollection() bool {
	return o.verb == "list" || o.verb == "watch" || o.verb == "deletecollection"
}

func (o operation) within(places []evidence.Place) []evidence.Place {
	if o.isForCollection() {
		return places
	}
	return ofOneObject(places)
}

// ask records a call of a typed, dynamic or metadata client.
func (s site) ask(asked operation, resources []resource, places []evidence.Place) {
	made := request{verbs: asked.verb, resources: resources, subresource: asked.subresource, places: places}
	if extra := s.ArgFor("subresources"); extra != nil && s.Origins(extra, program.Elements).IsSet() {
		subresources, known := s.Texts(extra, program.Elements)
		if !known || len(subresources) > 1 {
			s.unresolved("the subresource is known only at run time")
			return
		}
		made.subresource = subresources[0]
	}
	switch {
	case asked.verb == "list" || asked.verb == "watch":
		made.names = s.selectedNames(s.ArgFor("opts", "options"), "FieldSelector")
	case asked.verb != "deletecollection" && (asked.verb != "create" || made.subresource != ""):
		made.names = s.names(s.nameArgument())
	}
	s.add(made)
	if s.Name() == "Apply" && made.subresource == "" {
		made.verbs = "create"
		s.optionalIf(true).because("if the object is absent").add(made)
	}
}

// nameArgument gives the argument for a parameter such as name or deploymentName, or nil.
func (s site) nameArgument() ssa.Value {
	for i := range s.Signature.Params().Len() {
		if name := s.Signature.Params().At(i).Name(); name == "name" || strings.HasSuffix(name, "Name") {
			return s.Arg(i)
		}
	}
	return nil
}

// readDynamic reads a call on client.Resource(resource).Namespace(namespace).
func (s site) readDynamic() {
	asked, isKnown := typedMethods[s.Name()]
	if !isKnown || s.Receiver == nil {
		return
	}
	clients, complete := s.makers(s.Receiver)
	complete = complete && len(clients) > 0
	for _, client := range clients {
		scoped, places := []program.Call{client}, clusterWide
		if client.Name() == "Namespace" {
			var all bool
			scoped, all = s.makers(client.Receiver)
			places, complete = asked.within(s.places(client.Arg(0))), complete && all
		}
		for _, getter := range scoped {
			s.ask(asked, s.resourcesIn(getter.Arg(0)), places)
		}
	}
	if !complete {
		s.unresolved("the resource is known only at run time")
	}
}

func (s site) readScale() {
	if s.Owner() == "ScaleInterface" && slices.Contains([]string{"Get", "Update", "Patch"}, s.Name()) {
		asked := operation{strings.ToLower(s.Name()), "scale"}
		s.ask(asked, s.resourcesIn(s.ArgFor("resource", "gvr")), s.typedPlaces(asked))
	}
}
