package golang

import (
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

var httpVerbs = map[string]string{"Get": "get", "Post": "create", "Put": "update", "Patch": "patch", "Delete": "delete"}

// sendsRequest lists the methods that end the making of a request. URL is how exec and port-forward end it.
var sendsRequest = []string{"Do", "DoRaw", "Stream", "Watch", "URL"}

// readRequest reads a request that is put together by hand, as for exec: RESTClient().Post().Resource("pods")...
func (s site) readRequest() {
	if s.Owner() == "Request" && slices.Contains(sendsRequest, s.Name()) {
		s.readParts(s.Receiver, map[string]machine.Value{s.Name(): nil})
	}
}

// readParts goes back along the methods that were called on a request, and gathers the first argument of each.
func (s site) readParts(request machine.Value, later map[string]machine.Value) {
	s.eachMaker(request, func(link *machine.Made) {
		parts := maps.Clone(later)
		switch {
		case link.Owner() == "Request":
			parts[link.Name()] = link.Arg(0)
			s.readParts(link.Receiver, parts)
		case link.Package() == program.ClientGo+"/rest":
			s.Call = link.Call
			s.readWhole(parts)
		}
	})
}

func (s site) readWhole(parts map[string]machine.Value) {
	verb := httpVerbs[s.Name()]
	if url, known := s.pathOf(parts["AbsPath"]); known && verb == "get" && parts["Resource"] == nil && !resourcePath.MatchString(url) {
		s.readURL(url)
		return
	}
	group, knowsGroup := s.groupOfClient(s.Receiver)
	plural, knowsPlural := parts["Resource"].Text()
	subresource, knowsSubresource := s.Elements(parts["SubResource"]).Text()
	// No other group has exec, attach or portforward.
	knowsGroup = knowsGroup || plural == "pods" && knowsSubresource
	if verb == "" || !knowsGroup || !knowsPlural || !knowsSubresource && parts["SubResource"] != nil {
		s.unresolved("a request that is put together at run time")
		return
	}
	made := request{verbs: verb, resource: resource{group: group, plural: plural}, subresource: subresource, namespaces: parts["Namespace"], names: parts["Name"]}
	if parts["NamespaceIfScoped"] != nil {
		made.namespaces = machine.Lost
	}
	if made.isForOne = made.names != nil || verb == "create"; !made.isForOne && (verb == "get" || verb == "delete") {
		made.verbs = map[string]string{"get": "list", "delete": "deletecollection"}[verb]
	}
	if _, watches := parts["Watch"]; watches {
		made.verbs = "watch"
	}
	s.add(made)
}

// resourcePath matches what lies below the version of an API. The paths above that are discovery.
var resourcePath = regexp.MustCompile(`^/(?:api|apis/[^/]+)/[^/]+/`)

// pathOf joins the segments of a path as AbsPath does, if they are all constants.
func (r *reader) pathOf(segments machine.Value) (string, bool) {
	joined := "/"
	for _, entry := range r.Entries(segments) {
		segment, isConstant := entry.Cell.Load().Text()
		if !isConstant || entry.When != condition.Always {
			return "", false
		}
		joined = path.Join(joined, segment)
	}
	return joined, segments != nil
}

func (s site) readURL(url string) {
	switch first, _, _ := strings.Cut(url[1:], "/"); first {
	case "api", "apis":
		// Every account may read discovery.
		return
	case "":
		// Programs read the index to tell OpenShift, which lets everyone, from a cluster that does not.
		s = s.optionally("the index of paths")
	}
	common := s.common()
	common.URL = url
	s.ledger.add("get", common, s.When(), []place{{when: condition.Always}}, s.isAdrift)
}

// groupOfClient gives the API group of the RESTClient() of a generated client.
func (r *reader) groupOfClient(client machine.Value) (string, bool) {
	return fromMakers(client, func(getter *machine.Made) machine.Value {
		if group, known := r.groupServedBy(r.Declaring(getter.Object)); known {
			return machine.Of(group)
		}
		return machine.Lost
	}).Text()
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
