package python

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// File is a Python file and its text.
type File struct{ Path, Text string }

// Read gives the requests of the files of one program.
func Read(files []File) evidence.Evidence {
	shared := &project{functions: map[string]int{}, constants: map[string][]tokens{}, mentions: map[string][]mention{}}
	for _, file := range files {
		shared.add(file.Path, file.Text)
	}
	var found evidence.Evidence
	for _, m := range shared.modules {
		r := reader{module: m, found: &found}
		for i, t := range m.tokens {
			if t.kind == word {
				r.at = evidence.Position{File: m.file, Line: t.line}
				r.readWord(i)
			}
		}
	}
	return found
}

type reader struct {
	*module
	found *evidence.Evidence
	at    evidence.Position
	// optional marks a method that is one of several to choose from.
	optional bool
}

// opaque says why the requests of some of the client's helpers are not known.
var opaque = map[string]string{
	"create_from_yaml":      "it creates whatever a file holds",
	"create_from_directory": "it creates whatever some files hold",
	"create_from_dict":      "it creates whatever it is given",
	"call_api":              "it takes any path",
	"DynamicClient":         "the dynamic client finds its resources at run time",
}

// otherClients make requests that this package cannot see.
var otherClients = []string{"kopf", "pykube", "lightkube", "kr8s", "openshift"}

var locks = map[string]evidence.Target{
	"ConfigMapLock": {Resource: "configmaps"},
	"LeaseLock":     {Group: "coordination.k8s.io", Resource: "leases"},
}

func (r reader) readWord(i int) {
	name, isCall := r.tokens[i].text, r.is(i+1, "(") && !r.is(i-1, "def") && !r.is(i-1, "class")
	switch {
	case r.is(i-1, ".") && r.readMethod(name, r.classBefore(i-1), i):
	case slices.Contains(otherClients, name) && r.tokens.at(i-2).kind == end && (r.is(i-1, "import") || r.is(i-1, "from")):
		r.found.Unresolvedf(r.at, "the requests that %s makes are not read", name)
	case name == "getattr" && isCall:
		r.readGetattr(i)
	case !r.importsClient || !isCall:
	case opaque[name] != "":
		r.found.Unresolvedf(r.at, "%s: %s", name, opaque[name])
	case locks[name].Resource != "":
		r.readLock(locks[name], r.argumentsFrom(i+2))
	case name == "stream" && r.isWatch(i):
		if listed := r.argumentsFrom(i+2).get(0, "func"); !methodName.MatchString(listed.at(len(listed)-1).text) && !listed.is(0, "getattr") {
			r.found.Unresolvedf(r.at, "a watch of a function that is chosen at run time")
		}
	}
}

// readMethod reports whether the name that ends at an index is one of the client's methods, and records its request.
func (r reader) readMethod(name, class string, i int) bool {
	m, known := parseMethod(name, class)
	switch {
	case !known && class != "" && r.is(i+1, "(") && methodName.MatchString(name) && !strings.HasPrefix(name, "get_api_"):
		r.found.Unresolvedf(r.at, "%s is for a kind that is not known", name)
		return true
	case !known:
		return false
	case class != "":
	case r.project.functions[name] > 0 && (!m.distinct || r.is(i-2, "self")), !m.distinct && !r.importsClient:
		return false
	}
	given, watches := r.argumentsOf(i)
	if watches = watches || given.named["watch"].is(0, "True"); watches && m.verb == "list" {
		r.record(name, "watch", m, given)
	} else {
		r.record(name, m.verb, m, given)
	}
	return true
}

// runners call their first argument with the rest.
var runners = []string{"stream", "portforward", "partial", "to_thread", "submit"}

// argumentsOf gives the arguments of a method that is called, or handed to what calls it, and whether that is a watch.
func (r reader) argumentsOf(i int) (given arguments, watches bool) {
	if r.is(i+1, "(") {
		return r.argumentsFrom(i + 2), false
	}
	open := r.opening(i + 1)
	if open < 0 || !slices.Contains(runners, r.tokens.at(open-1).text) {
		return arguments{}, false
	}
	given = r.argumentsFrom(open + 1)
	if len(given.positional) > 0 {
		given.positional = given.positional[1:]
	}
	return given, r.is(open-1, "stream")
}

// isWatch reports whether the stream at an index is a method of a Watch.
func (r reader) isWatch(i int) bool {
	holder := r.tokens[max(0, i-2):max(0, i-1)]
	if r.is(i-4, "self", ".") {
		holder = r.tokens[i-4 : i-1]
	}
	return r.is(i-4, "Watch", "(", ")", ".") ||
		r.is(i-1, ".") && slices.ContainsFunc(valuesOf(holder), func(value tokens) bool { return value.find("Watch") >= 0 })
}

func (r reader) readGetattr(i int) {
	given := r.argumentsFrom(i + 2)
	client, attribute := given.get(0, ""), given.get(1, "")
	class := r.classBefore(i + 2 + len(client))
	closing := i + 3 + len(client) + len(attribute)
	if name, known := constant(attribute); known {
		r.readMethod(name, class, closing)
		return
	}
	// A table of names holds all that it may choose.
	r.optional = true
	isTabled := false
	if attribute.is(1, "[") {
		for _, entry := range resolve(attribute[:1]) {
			isTabled = entry.kind == literal && r.readMethod(entry.text, class, closing) || isTabled
		}
	}
	if isTabled || class != "" || strings.Contains(resolve(attribute).at(0).text, "_namespaced_") {
		r.found.Unresolvedf(r.at, "getattr chooses a method of the client at run time")
	}
}

func (r reader) record(name, verb string, m method, given arguments) {
	argument := func(parameter string) tokens { return given.get(m.position(parameter), parameter) }
	target := evidence.Target{Group: m.kind.Group, Resource: m.kind.Resource, Place: evidence.ClusterWide}
	if m.isCustom() {
		group, knowsGroup := constant(argument("group"))
		plural, knowsPlural := constant(argument("plural"))
		if !knowsPlural {
			plural, knowsPlural = constant(given.named["resource_plural"])
		}
		if !knowsGroup || !knowsPlural {
			r.found.Unresolvedf(r.at, "%s: the group or the plural is known only at run time", name)
			return
		}
		target.Group, target.Resource = group, plural
	}
	if m.subresource != "" {
		target.Resource += "/" + m.subresource
	}
	if m.namespaced {
		target.Place = place(argument("namespace"))
	}
	if m.isNamed() {
		target.Name = objectName(argument("name"))
	} else if strings.HasPrefix(resolve(given.named["field_selector"]).at(0).text, "metadata.name=") && m.verb == "list" {
		target.Name = evidence.UnknownName
	}
	r.found.Add(verb, evidence.Request{Target: target, At: r.at, Optional: r.optional})
	if verb == "get" && slices.Contains([]string{"exec", "attach", "portforward"}, m.subresource) {
		r.found.Add("create", evidence.Request{Target: target, At: r.at, Optional: true, Detail: "from Kubernetes 1.35"})
	}
}

func (r reader) readLock(lock evidence.Target, given arguments) {
	lock.Place = place(given.get(1, "namespace"))
	r.found.Add("create", evidence.Request{Target: lock, At: r.at, Detail: "leader election"})
	lock.Name = objectName(given.get(0, "name"))
	r.found.Add("get update", evidence.Request{Target: lock, At: r.at, Detail: "leader election"})
}
