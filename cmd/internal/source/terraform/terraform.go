package terraform

import (
	"bytes"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
	"scopecheck/cmd/internal/source/terraform/plan"
)

// Options give values to the variables of root modules.
type Options = config.Options

// Stack is what one root module or one plan describes.
type Stack struct {
	path    string
	facts   facts
	cluster []manifest.Object
	unread  []release.Unread
	// installers are the resources that put charts and manifests into a cluster.
	installers []config.Resource
}

// Load reads the root module in folder.
func Load(folder string, options Options) (*Stack, error) {
	evaluated, err := config.Load(folder, options)
	if err != nil {
		return nil, err
	}
	return gather(folder, evaluated), nil
}

// IsPlan reports whether text is the output of "terraform show -json" for a plan.
func IsPlan(text []byte) bool { return plan.Is(text) }

// ReadPlan reads a plan's text.
func ReadPlan(text []byte, file string) (*Stack, error) {
	planned, err := plan.Read(text, file)
	if err != nil {
		return nil, err
	}
	return gather(file, planned), nil
}

// IsSource reports whether a file belongs to the module of its folder.
func IsSource(path string) bool { return config.IsSource(path) }

// Roots drops from a list of modules' folders those that another of them calls.
func Roots(folders []string) []string {
	if len(folders) < 2 {
		return folders
	}
	called := map[string]bool{}
	for _, folder := range folders {
		for _, child := range config.Called(folder) {
			called[absolute(child)] = true
		}
	}
	roots := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return called[absolute(folder)] })
	if len(roots) == 0 {
		return folders[:1] // They call each other, which Load reports.
	}
	return roots
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// Beside is what the inputs that are checked with some stacks bring to their cluster.
type Beside struct {
	// Accounts are those that their workloads run as, each as namespace/name. Their own releases answer for them.
	Accounts []string `json:"accountsBeside,omitempty"`
	// Agent says that one of them installs the Pod Identity agent, or may.
	Agent bool `json:"agentBeside"`
}

// AgentName is that of the Pod Identity agent's add-on, chart and image.
const AgentName = "eks-pod-identity-agent"

// Release is the stack on its own, for the rules that judge Terraform itself.
func (s *Stack) Release(beside Beside) release.Release {
	own := s.facts
	own.Subject, own.Beside = true, beside
	return release.Release{Path: s.path, Context: release.Context{Terraform: own.values()}, Unread: s.unread}
}

// Surroundings is what some stacks together tell the workloads that are checked beside them.
type Surroundings struct {
	cluster []manifest.Object
	facts   map[string]any
}

// Surround merges stacks. Where they describe several clusters, a workload may use what any of them offers.
// A nil stack is one that could not be read.
func Surround(stacks []*Stack, beside Beside) Surroundings {
	if len(stacks) == 0 {
		return Surroundings{}
	}
	var around Surroundings
	merged := facts{Complete: true, Beside: beside, Resourceless: map[string]bool{}}
	for _, each := range stacks {
		if each == nil {
			merged.Complete = false
			continue
		}
		around.cluster = append(around.cluster, each.cluster...)
		merged.Complete = merged.Complete && each.facts.Complete
		merged.Clusters = append(merged.Clusters, each.facts.Clusters...)
		merged.NodeGroups = append(merged.NodeGroups, each.facts.NodeGroups...)
		merged.AddonResources = append(merged.AddonResources, each.facts.AddonResources...)
		merged.Associations = append(merged.Associations, each.facts.Associations...)
		merged.Roles = append(merged.Roles, each.facts.Roles...)
		merged.SharedActions = append(merged.SharedActions, each.facts.SharedActions...)
		maps.Copy(merged.Resourceless, each.facts.Resourceless)
	}
	around.facts = merged.values()
	return around
}

// Apply adds the surroundings to a release. Nodes from a snapshot of the cluster outrank the node groups.
func (s Surroundings) Apply(rel *release.Release) {
	if s.facts == nil {
		return
	}
	isNode := func(object manifest.Object) bool { return object.Kind() == "Node" }
	added := s.cluster
	if slices.ContainsFunc(rel.Cluster, isNode) {
		added = slices.DeleteFunc(slices.Clone(added), isNode)
	}
	rel.Cluster = slices.Concat(rel.Cluster, added)
	if rel.Context.Terraform == nil {
		rel.Context.Terraform = s.facts
	}
}

// jsonValues turns a value into JSON values, in which each symbol reads "<unknown>".
func jsonValues(value any) map[string]any {
	text, _ := json.Marshal(value) // Facts hold only text, numbers, lists and tables.
	decoder := json.NewDecoder(bytes.NewReader([]byte(partial.Display(string(text)))))
	decoder.UseNumber()
	var values map[string]any
	_ = decoder.Decode(&values)
	return values
}

func isKnown(texts ...string) bool { return !partial.HasSymbol(strings.Join(texts, "")) }

// texts reads a string, or a list of them.
func texts(value any) []string {
	found := []string{}
	for _, each := range config.AsList(value) {
		if each != nil {
			found = append(found, manifest.Text(each))
		}
	}
	return found
}

// nested returns a resource's one nested block of a kind, or the symbol in its place, or nil.
func nested(values any, kind string) any {
	if blocks := config.AsList(manifest.Field(values, kind)); len(blocks) > 0 {
		return blocks[0]
	}
	return nil
}

// isSymbol reports whether a value as a whole is unknown.
func isSymbol(value any) bool {
	text, _ := value.(string)
	return partial.IsSymbol(text)
}
