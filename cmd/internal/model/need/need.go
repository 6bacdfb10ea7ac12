// Package need holds the format of the scopecheck/needs annotation.
package need

// Annotation is the key under which a workload declares its needs.
const Annotation = "scopecheck/needs"

// Scope says where a need applies when it names no namespaces.
type Scope string

// The scopes. The zero value means the workload's own namespace.
const (
	OwnNamespace Scope = ""
	ClusterWide  Scope = "cluster"
	// AnyNamespace is a namespace known only at run time: a grant in any one meets the need.
	AnyNamespace Scope = "any"
)

// Need is a request that a workload must be allowed to make, in RBAC's own words.
type Need struct {
	APIGroups       []string `json:"apiGroups,omitempty"`
	Resources       []string `json:"resources,omitempty"`
	NonResourceURLs []string `json:"nonResourceURLs,omitempty"`
	Verbs           []string `json:"verbs"`
	ResourceNames   []string `json:"resourceNames,omitempty"`
	// AnyName marks a request for one object whose name is known only at run time,
	// so that a rule limited by resourceNames may meet it.
	AnyName    bool     `json:"anyName,omitempty"`
	Scope      Scope    `json:"scope,omitempty"`
	Namespaces []string `json:"namespaces,omitempty"`
	Optional   bool     `json:"optional,omitempty"`
	Reason     string   `json:"reason,omitempty"`
}
