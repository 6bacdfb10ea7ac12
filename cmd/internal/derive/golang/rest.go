package golang

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

var httpVerbs = map[string]string{"Get": "get", "Post": "create", "Put": "update", "Patch": "patch", "Delete": "delete"}

// readRequest reads a request that is put together by hand, as for exec: RESTClient().Post().Resource("pods")...
func (s site) readRequest() {
	start, isValue := s.instruction.(ssa.Value)
	if !isValue || s.Owner() != "Interface" && s.Owner() != "RESTClient" || fullName(s.Signature.Results()) != program.ClientGo+"/rest.Request" {
		return
	}
	parts := map[string]ssa.Value{}
	collectParts(start, parts)
	verb := httpVerbs[s.Name()]
	if url, known := s.only(parts["AbsPath"], program.Elements); known && verb == "get" && !strings.HasPrefix(url, "/api") {
		s.found.Add(verb, evidence.Request{Target: evidence.Target{URL: url}, At: s.position(), Optional: !s.home().Own})
		return
	}
	group, knowsGroup := s.groupOfClient(s.Receiver)
	plural, knowsPlural := s.only(parts["Resource"])
	subresource, knowsSubresource := s.only(parts["SubResource"], program.Elements)
	if verb == "" || !knowsGroup || !knowsPlural || !knowsSubresource && parts["SubResource"] != nil {
		s.unresolved("a request that is put together at run time")
		return
	}
	made := request{verbs: verb, resources: []resource{{group: group, plural: plural}}, subresource: subresource}
	if namespace, given := parts["Namespace"]; given {
		made.places = s.places(namespace)
	} else if parts["NamespaceIfScoped"] != nil {
		made.places = anyNamespace
	}
	if name, given := parts["Name"]; given {
		made.names = s.names(name)
	} else if verb == "get" || verb == "delete" {
		made.verbs = map[string]string{"get": "list", "delete": "deletecollection"}[verb]
	}
	if _, watches := parts["Watch"]; watches {
		made.verbs = "watch"
	}
	s.add(made)
}

// collectParts gathers the first argument of each method that is called on a request, or nil if it has none.
func collectParts(request ssa.Value, parts map[string]ssa.Value) {
	for _, use := range *request.Referrers() {
		if call, isCall := program.CallOf(use); isCall && call.Receiver == request && call.Owner() == "Request" {
			parts[call.Name()] = call.Arg(0)
			if next, isValue := use.(*ssa.Call); isValue {
				collectParts(next, parts)
			}
		}
	}
}

// only gives the one string that a value can be.
func (r *reader) only(value ssa.Value, path ...string) (string, bool) {
	if texts, known := r.Texts(value, path...); known && len(texts) == 1 {
		return texts[0], true
	}
	return "", false
}

// groupOfClient gives the API group of the RESTClient() of a generated client.
func (r *reader) groupOfClient(client ssa.Value) (string, bool) {
	getters, complete := r.makers(client)
	var groups []string
	for _, getter := range getters {
		group, known := r.groupServedBy(r.Declaring(getter.Object))
		groups, complete = append(groups, group), complete && known
	}
	if groups = slices.Compact(groups); !complete || len(groups) != 1 {
		return "", false
	}
	return groups[0], true
}

func (r *reader) groupServedBy(pkg *program.Package) (string, bool) {
	if pkg.Generated {
		for spec := range program.Declarations[*ast.TypeSpec](pkg) {
			if found := r.kinds.of(servedType(pkg.Scope().Lookup(spec.Name.Name))); found != nil {
				return found.group, true
			}
		}
	}
	return "", false
}
