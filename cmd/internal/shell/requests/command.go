package requests

import (
	"cmp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/shell/script"
)

// command is one call of kubectl, oc or helm.
type command struct {
	*session
	arguments

	call script.Call
}

func (s *session) command(call script.Call, syntax flagSyntax) command {
	return command{session: s, arguments: parseArguments(call.Args[1:], syntax), call: call}
}

// Stand-ins for a namespace. The empty one is the workload's own.
const (
	allNamespaces = "*"
	anyNamespace  = script.Unknown
)

// target is what a request addresses.
type target struct {
	kind        kinds.Kind
	subresource string
	namespace   string
	// names is empty for the collection. Where one is not known, neither are the rest.
	names []string
	// body is the manifest that the command sends, as far as that is known.
	body map[string]any
}

func (t target) collection() target { return t.named() }

func (t target) named(names ...string) target {
	t.names = names
	return t
}

// each addresses the named objects, or those that a list of the collection finds.
func (t target) each() target {
	if len(t.names) > 0 {
		return t
	}
	if t.namespace == allNamespaces {
		t.namespace = anyNamespace
	}
	return t.named(script.Unknown)
}

func (t target) part(subresource string) target {
	t.subresource = subresource
	return t
}

// builtIn gives a target of a built-in kind, in the same namespace.
func (t target) builtIn(spelling string) target {
	kind, _ := kinds.Lookup(spelling)
	return target{kind: kind, namespace: t.namespace}
}

func (t target) need(verbs ...string) Need {
	found := need.Need{
		APIGroups: []string{t.kind.Group}, Resources: []string{strings.TrimSuffix(t.kind.Resource+"/"+t.subresource, "/")},
		Verbs: verbs, ResourceNames: slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return name == "" || !script.Known(name) }),
	}
	if len(found.ResourceNames) == 0 {
		found.ResourceNames, found.AnyName = nil, len(t.names) > 0
	}
	switch {
	case t.kind.Resource == "namespaces" && t.kind.Group == "" && found.AnyName:
		found.Scope = need.AnyNamespace // A request for one Namespace counts as made inside it.
	case !t.kind.Namespaced || t.namespace == allNamespaces:
		found.Scope = need.ClusterWide
	case !script.Known(t.namespace):
		found.Scope = need.AnyNamespace
	case t.namespace != "":
		found.Namespaces = []string{t.namespace}
	}
	return Need{Need: found}
}

// optional marks a request whose refusal the program survives, with errors or delay.
func (n Need) optional() Need {
	n.Optional = true
	return n
}

// whenAllowed marks a request that only matters to an account that may use the verb.
func (n Need) whenAllowed(verb string) Need {
	n.Optional, n.WhenAllowed = true, verb
	return n
}

// unless gives a request a permission that does in its place.
func (n Need) unless(other Need) Need {
	n.UnlessAllowed = &other.Need
	return n
}

// harmless marks a request whose refusal nobody would notice. It explains a grant, and asks for none.
func (n Need) harmless() Need { return n.whenAllowed(n.Verbs[0]) }

// asks records the command's requests.
func (c command) asks(needs ...Need) {
	subject := c.subject()
	for _, found := range needs {
		found.Reason = subject + found.Reason
		found.Optional = found.Optional || c.call.Tolerated
		found.File, found.Line = c.call.File, c.call.Line
		c.add(found)
	}
}

// because adds to the reason why a command makes a request that its name does not suggest.
func (n Need) because(clause string) Need {
	n.Reason = ", which " + clause
	return n
}

// cannotTell records that some of the command's requests are unknown.
func (c command) cannotTell(cause string) {
	if c.call.Secret {
		cause = "not all of its requests are known" // The cause may quote the script.
	}
	c.unresolved(Unresolved{c.subject() + ", and " + cause, c.call.File, c.call.Line})
}

// subject names the command by its words and its place. Other flags and assignments may hold secrets.
func (c command) subject() string {
	if c.call.Secret {
		return "a script in a Secret runs " + quote(c.call.Args[0])
	}
	shown := append([]string{c.call.Args[0], c.word(0)}, slices.DeleteFunc(slices.Clone(c.after(1)), func(word string) bool {
		return strings.ContainsAny(word, "={@ ") || strings.Contains(word, "://")
	})...)
	for _, flag := range []struct{ name, short string }{{"filename", "-f"}, {"selector", "-l"}, {"namespace", "-n"}} {
		if value := c.value(flag.name); value != "" {
			shown = append(shown, flag.short, withoutOrigin(value))
		}
	}
	if c.on("all-namespaces") {
		shown = append(shown, "-A")
	}
	if c.call.Line == 0 {
		return "it runs " + quote(strings.Join(shown, " "))
	}
	return "its script runs " + quote(strings.Join(shown, " "))
}

// withoutOrigin shortens a URL to its last element, since the rest may hold credentials.
func withoutOrigin(name string) string {
	if !strings.Contains(name, "://") {
		return name
	}
	name, _, _ = strings.Cut(name, "?")
	return "…" + name[strings.LastIndex(name, "/"):]
}

// here is an empty target in the namespace that the command addresses.
func (c command) here() target {
	if c.on("all-namespaces") {
		return target{namespace: allNamespaces}
	}
	variable := "POD_NAMESPACE" // client-go prefers it to the namespace of the token.
	if c.call.Args[0] == "helm" && c.call.Getenv("HELM_NAMESPACE") != "" {
		variable = "HELM_NAMESPACE"
	}
	return target{namespace: cmp.Or(c.value("namespace"), c.kubeconfig.namespace, c.call.Getenv(variable))}
}
