// Package kinds knows the kinds that are built into Kubernetes.
package kinds

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Kind is a built-in kind and the resource that serves it.
type Kind struct {
	Group      string   `json:"group"`
	Resource   string   `json:"resource"`
	Singular   string   `json:"singular"`
	Kind       string   `json:"kind"`
	ShortNames []string `json:"shortNames,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Namespaced bool     `json:"namespaced"`
	// Unserved marks what only the client library knows: it was removed from the server, or came later.
	Unserved bool `json:"unserved,omitempty"`
}

// table is written by `make tables`.
//
//go:embed kinds.generated.json
var table []byte

// All returns every kind, in the order in which kubectl prefers them. Callers must not change the list.
var All = sync.OnceValue(func() []Kind {
	var all []Kind
	if err := json.Unmarshal(table, &all); err != nil {
		panic("the embedded table of kinds is broken: " + err.Error())
	}
	return all
})

var versionPrefix = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`)

// Lookup resolves a kind as kubectl spells it: deploy, deployments.apps, Deployment or deployments.v1.apps.
func Lookup(spelling string) (Kind, bool) {
	name, qualifier, _ := strings.Cut(strings.ToLower(spelling), ".")
	group := versionPrefix.ReplaceAllString(qualifier, "")
	if kind, ok := find(func(k Kind) bool { return k.isCalled(name) && k.Group == group }); ok {
		return kind, true
	}
	if group != qualifier {
		return Kind{}, false
	}
	// Without a version, kubectl completes a group from its start: storageclasses.storage.
	// The bare name of an unserved kind, such as workloads, more likely means a custom one.
	return find(func(k Kind) bool { return !k.Unserved && k.isCalled(name) && strings.HasPrefix(k.Group, group) })
}

// ByKind finds a kind by its API group and its name, such as "apps" and "Deployment".
func ByKind(group, kind string) (Kind, bool) {
	return find(func(k Kind) bool { return k.Group == group && k.Kind == kind })
}

// ByResource finds a kind by its API group and its resource, such as "apps" and "deployments".
func ByResource(group, resource string) (Kind, bool) {
	return find(func(k Kind) bool { return k.Group == group && k.Resource == resource })
}

func (k Kind) isCalled(name string) bool {
	return name == k.Resource || name == k.Singular || slices.Contains(k.ShortNames, name)
}

func find(matches func(Kind) bool) (Kind, bool) {
	if i := slices.IndexFunc(All(), matches); i >= 0 {
		return All()[i], true
	}
	return Kind{}, false
}
