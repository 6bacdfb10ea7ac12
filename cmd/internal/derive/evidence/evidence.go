// Package evidence holds the requests that source code and logs show, and turns them into needs.
package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/need"
)

// Position is a line of a file. The line is 0 for the file as a whole.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (p Position) compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

// Place is where a request is made: in a named namespace, in those that the pod is told, or else as its scope says.
type Place struct {
	Scope     need.Scope
	Namespace string
	// Told occurs only in a Case.
	Told condition.Source
}

// The places that have no name.
var (
	OwnNamespace = Place{}
	ClusterWide  = Place{Scope: need.ClusterWide}
	AnyNamespace = Place{Scope: need.AnyNamespace}
)

// In is the place of a namespace as the API takes it, where "" means all.
func In(namespace string) Place {
	if namespace == "" {
		return ClusterWide
	}
	return Place{Namespace: namespace}
}

// UnknownName stands for the name of one object that is known only at run time. No object can have it.
const UnknownName = "%"

// Target is what a request is for: a resource, with its subresource after a slash, or else a URL.
type Target struct {
	Group, Resource, Name, URL string
	Place
}

// Placed gives the target of a built-in kind that lies in no namespace its true place.
func (t Target) Placed() Target {
	parent, _, _ := strings.Cut(t.Resource, "/")
	if kind, builtIn := kinds.ByResource(t.Group, parent); builtIn && !kind.Namespaced {
		t.Place = ClusterWide
	}
	if t.URL != "" {
		t.Place = Place{}
	}
	return t
}

// Spelling is the resource as kubectl spells it, such as deployments.apps/scale, or the URL.
func (t Target) Spelling() string {
	if t.Group == "" {
		return t.Resource + t.URL
	}
	parent, subresource, _ := strings.Cut(t.Resource, "/")
	return strings.TrimSuffix(parent+"."+t.Group+"/"+subresource, "/")
}

// Request is one verb on one target, and where it shows.
type Request struct {
	Verb string
	Target
	// Optional marks a request whose refusal the program outlives, or that it may never make.
	Optional bool
	// Account is NAMESPACE/NAME for a request that a log shows.
	Account string
	At      Position
	// Detail is a few words for the reason, such as "informer".
	Detail string
	// Role says how a request of a Case bears on others.
	Role Role
	// InCases marks a request that the cases hold too, with its condition.
	InCases bool
}

// Role is the part that a request plays, where it is not simply made.
type Role string

// The roles.
const (
	// Widening repeats, for where the program watches, a request that is made in some namespace.
	Widening Role = "widening"
	// Granted is a permission that the program puts in a role, and so must hold unless it may escalate.
	Granted Role = "granted"
	// Marked is a permission that a kubebuilder marker grants, and that no call was found to need.
	Marked Role = "marked"
)

// Case is the requests that a program makes under one condition.
type Case struct {
	// Ways are alternatives, each of clauses that must all hold.
	Ways [][]condition.Clause
	// Level is how sure the requests are where one of the ways holds.
	Level    condition.Level
	Requests []Request
	// Unresolved are those of the evidence's that run only here.
	Unresolved []Note
}

// Note is a sentence about a place in the input.
type Note struct {
	At   Position
	Text string
}

func (n Note) String() string { return n.At.String() + ": " + n.Text }

// Evidence is what some input shows.
type Evidence struct {
	// Requests are all that may be made, whatever the pod is told.
	Requests []Request
	// Cases tell the requests of a Go program apart by what its pod is told.
	Cases []Case
	// Unresolved are the calls whose requests are not known.
	Unresolved []Note
	// Unread are the parts of the input that could not be read.
	Unread []Note
	// Remarks are whatever else the user should hear of, such as a marker that the code disagrees with.
	Remarks []Note
}

// Add records a request for each of some verbs, which spaces part.
func (e *Evidence) Add(verbs string, request Request) {
	request.Target = request.Placed()
	for verb := range strings.FieldsSeq(verbs) {
		request.Verb = verb
		e.Requests = append(e.Requests, request)
	}
}

// Conditional gives all requests by their conditions. Those that no call of a Go program makes have none.
func (e *Evidence) Conditional() []Case {
	plain := slices.DeleteFunc(slices.Clone(e.Requests), func(request Request) bool { return request.InCases })
	if len(plain) == 0 {
		return e.Cases
	}
	return append(slices.Clip(e.Cases), Case{Ways: [][]condition.Clause{{}}, Level: condition.Yes, Requests: plain})
}

// Each calls a function for every request, those of the cases too.
func (e *Evidence) Each(visit func(*Request)) {
	for _, one := range append([]Case{{Requests: e.Requests}}, e.Cases...) {
		for i := range one.Requests {
			visit(&one.Requests[i])
		}
	}
}

// Relocate spells the file of every position anew.
func (e *Evidence) Relocate(spell func(file string) string) {
	e.Each(func(request *Request) { request.At.File = spell(request.At.File) })
	lists := [][]Note{e.Unresolved, e.Unread, e.Remarks}
	for _, one := range e.Cases {
		lists = append(lists, one.Unresolved)
	}
	for _, notes := range lists {
		for i := range notes {
			notes[i].At.File = spell(notes[i].At.File)
		}
	}
}

// Unresolvedf records a call whose requests are not known.
func (e *Evidence) Unresolvedf(at Position, format string, arguments ...any) {
	e.Unresolved = append(e.Unresolved, Note{at, fmt.Sprintf(format, arguments...)})
}

// Remarkf records a remark.
func (e *Evidence) Remarkf(at Position, format string, arguments ...any) {
	e.Remarks = append(e.Remarks, Note{at, fmt.Sprintf(format, arguments...)})
}

// Include takes in what other input shows, and leaves the notes sorted and distinct.
func (e *Evidence) Include(other Evidence) {
	e.Requests = append(e.Requests, other.Requests...)
	e.Cases = append(e.Cases, other.Cases...)
	e.Unresolved = joinNotes(e.Unresolved, other.Unresolved)
	e.Unread = joinNotes(e.Unread, other.Unread)
	e.Remarks = joinNotes(e.Remarks, other.Remarks)
}

func joinNotes(some, others []Note) []Note {
	notes := slices.Concat(some, others)
	slices.SortFunc(notes, func(a, b Note) int { return cmp.Or(a.At.compare(b.At), cmp.Compare(a.Text, b.Text)) })
	return slices.Compact(notes)
}

// Accounts lists the accounts that logs name, in order.
func (e *Evidence) Accounts() []string {
	var accounts []string
	for _, request := range e.Requests {
		if request.Account != "" {
			accounts = append(accounts, request.Account)
		}
	}
	slices.Sort(accounts)
	return slices.Compact(accounts)
}

// AccountOf gives NAMESPACE/NAME for the user name of a ServiceAccount.
func AccountOf(user string) (string, bool) {
	rest, isAccount := strings.CutPrefix(user, "system:serviceaccount:")
	namespace, name, _ := strings.Cut(rest, ":")
	return namespace + "/" + name, isAccount && namespace != "" && name != ""
}

// IsOwnNamespaceVariable reports whether an environment variable holds the pod's namespace by convention.
func IsOwnNamespaceVariable(name string) bool {
	return name == "POD_NAMESPACE" || name == "MY_POD_NAMESPACE"
}

// OwnNamespaceFile is where a pod finds its namespace.
const OwnNamespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"
