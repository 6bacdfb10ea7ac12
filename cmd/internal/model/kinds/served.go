package kinds

import (
	_ "embed"
	"encoding/json"
	"path"
	"slices"
	"sync"
)

// API is a kind in one API version, and the minor versions of Kubernetes 1 that serve it by default.
type API struct {
	// Name is spelt as apps/v1/Deployment.
	Name string `json:"name"`
	From int    `json:"from,omitempty"`
	// Removed is the first version without it, or zero.
	Removed int `json:"removed,omitempty"`
}

// apiTable is written by `make tables`.
//
//go:embed served.generated.json
var apiTable []byte

var apis = sync.OnceValue(func() []API {
	var all []API
	if err := json.Unmarshal(apiTable, &all); err != nil {
		panic("the embedded table of APIs is broken: " + err.Error())
	}
	return all
})

// Served lists what a minor version of Kubernetes 1 serves by default, both as apps/v1 and as apps/v1/Deployment.
func Served(minor int) []string {
	var served []string
	for _, api := range apis() {
		if api.From <= minor && (api.Removed == 0 || minor < api.Removed) {
			served = append(served, path.Dir(api.Name), api.Name)
		}
	}
	slices.Sort(served)
	return slices.Compact(served)
}

// IsGroup reports whether Kubernetes has, or had, an API group.
func IsGroup(group string) bool {
	_, found := find(func(k Kind) bool { return k.Group == group })
	return found
}
