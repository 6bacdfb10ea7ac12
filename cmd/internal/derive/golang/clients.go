package golang

import (
	"go/types"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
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
func (s site) readTyped() machine.Value {
	kind := strings.TrimSuffix(strings.TrimSuffix(s.Owner(), "Interface"), "Expansion")
	served := servedType(s.Object.Pkg().Scope().Lookup(kind + "Interface"))
	if kind == "" || kind == s.Owner() || served == nil && kind != "Eviction" {
		return nil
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
		namespace := namespaceOf(s.Receiver)
		s.ask(asked, *found, namespace)
		return s.answer(asked.verb, *found, namespace)
	}
	return nil
}

// namespaceOf gives the namespace that a client was made for, as in Pods(namespace).
func namespaceOf(client machine.Value) machine.Value {
	return fromMakers(client, func(getter *machine.Made) machine.Value {
		if len(getter.Args) == 0 {
			return machine.Zero
		}
		return getter.Arg(0)
	})
}

func (o operation) isForCollection() bool {
	return o.verb == "list" || o.verb == "watch" || o.verb == "deletecollection"
}

// ask records a call of a typed, dynamic or metadata client.
func (s site) ask(asked operation, of resource, namespace machine.Value) {
	made := request{verbs: asked.verb, resource: of, subresource: asked.subresource, namespaces: namespace}
	made.isForOne = !asked.isForCollection() && namespace != nil
	if extra := s.Elements(s.ArgFor("subresources")); len(extra) > 0 {
		var isKnown bool
		if made.subresource, isKnown = extra.Text(); !isKnown {
			s.unresolved("the subresource is known only at run time")
			return
		}
	}
	switch {
	case asked.verb == "list" || asked.verb == "watch":
		made.names = s.selectedName(s.ArgFor("opts", "options").At("FieldSelector"))
	case asked.verb != "deletecollection" && (asked.verb != "create" || made.subresource != ""):
		made.names = s.nameArgument()
	}
	s.add(made)
	if asked.verb == "create" || asked.verb == "update" {
		s.readContent(made, s.Arg(1))
	}
	if s.Name() == "Apply" && made.subresource == "" {
		made.verbs = "create"
		s.optionally("if the object is absent").add(made)
	}
}

// nameArgument gives the argument for a parameter such as name or deploymentName.
func (s site) nameArgument() machine.Value {
	for i := range s.Signature.Params().Len() {
		if name := s.Signature.Params().At(i).Name(); name == "name" || strings.HasSuffix(name, "Name") {
			return s.Arg(i)
		}
	}
	return machine.Lost
}

// answer gives the results of a request.
func (s site) answer(verb string, of resource, namespace machine.Value) machine.Value {
	content, err := s.outcome(verb, of)
	if s.Signature.Results().Len() > 0 {
		if pointer, isPointer := s.Signature.Results().At(0).Type().(*types.Pointer); isPointer && machine.IsObject(pointer) {
			fetched := machine.Of(s.NewCell(pointer.Elem(), machine.Zero))
			s.receive(fetched, content, namespace)
			content = fetched
		}
	}
	return s.Results(content, err)
}

// outcome gives what the API server answers, and the error.
func (s site) outcome(verb string, of resource) (content, err machine.Value) {
	content, err = machine.Lost, machine.MayFail(condition.IfData)
	if verb == "get" || verb == "create" {
		// The object may be absent, or there already.
		err = machine.MayFail(condition.Sometime)
	}
	switch {
	case verb == "get" && (of.plural == "customresourcedefinitions" || of.plural == "apiservices"):
		return served, unlessServed
	case verb == "list" && of.plural == "customresourcedefinitions" || strings.HasSuffix(of.plural, "accessreviews"):
		return served, err
	case s.IsStarting() && (verb == "get" || verb == "list"):
		// What a program reads before it starts to work is its configuration.
		return machine.Configured, err
	default:
		return content, err
	}
}

// receive fills an object with an answer.
func (s site) receive(object, content, namespace machine.Value) {
	s.Store(object, content)
	for _, option := range object {
		if cell, isCell := machine.Unboxed(option.Is).(*machine.Cell); isCell && cell.Field("Namespace") != nil && namespace != nil {
			s.Store(machine.Of(cell.Field("Namespace")), namespace)
		}
	}
}

// readDynamic reads a call on client.Resource(resource).Namespace(namespace).
func (s site) readDynamic() machine.Value {
	asked, isKnown := typedMethods[s.Name()]
	if !isKnown || s.Receiver == nil {
		return nil
	}
	complete := true
	ask := func(getter *machine.Made, namespace machine.Value) {
		s.eachResource(getter.Arg(0), func(of resource) { s.ask(asked, of, namespace) })
	}
	complete = s.eachMaker(s.Receiver, func(client *machine.Made) {
		if client.Name() != "Namespace" {
			ask(client, nil)
		} else if !s.eachMaker(client.Receiver, func(getter *machine.Made) { ask(getter, client.Arg(0)) }) {
			complete = false
		}
	}) && complete
	if !complete {
		s.unresolved("the resource is known only at run time")
	}
	return s.answer(asked.verb, resource{}, nil)
}

func (s site) readScale() {
	if s.Owner() == "ScaleInterface" && slices.Contains([]string{"Get", "Update", "Patch"}, s.Name()) {
		s.eachResource(s.ArgFor("resource", "gvr"), func(of resource) {
			s.ask(operation{strings.ToLower(s.Name()), "scale"}, of, namespaceOf(s.Receiver))
		})
	}
}
