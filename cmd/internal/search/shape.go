package search

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart"
)

// parts is a set of the kinds of thing that a shape is made of.
type parts uint8

const (
	workloadPart parts = 1 << iota
	accountPart
	rolePart
	// grantPart is one rule of a role, and bindingPart one subject of a binding.
	grantPart
	bindingPart
)

// shape is the outline of a render that the search steers by: who runs as whom, with which roles. It decides no verdict.
type shape struct {
	// facts maps each part, written out, to its kind.
	facts map[string]parts
	// nodes are the objects that bear on access.
	nodes []node
	// vocabulary holds the fields in which only a word that the cluster knows is valid, such as an API group.
	vocabulary []any
}

// node is a workload, its configuration, an account, a role or a binding.
type node struct {
	digest   manifest.Digest
	template string
	// links name the object and those that it refers to. Nodes that share a link belong together.
	links []string
}

const rbacGroup = "rbac.authorization.k8s.io"

func isAccessObject(object manifest.Object) bool {
	return object.Group() == rbacGroup || object.Kind() == "ServiceAccount" || object.Kind() == "SecurityContextConstraints"
}

func shapeOf(rendering chart.Rendering) *shape {
	built := &shape{facts: map[string]parts{}}
	var configs []node
	for _, output := range rendering.Outputs {
		for _, object := range output.Objects {
			kind := object.Kind()
			built.vocabulary = append(built.vocabulary, object.Body["apiVersion"], kind)
			added := node{digest: object.Digest, template: output.Template.Name()}
			if kind == "ConfigMap" || kind == "Secret" {
				added.links = []string{"config " + object.Name()}
				configs = append(configs, added)
			} else if added.links = built.add(object, object.Namespace(rendering.Release.Namespace)); added.links != nil {
				built.nodes = append(built.nodes, added)
			}
		}
	}
	mounted := map[string]bool{}
	for i := range built.nodes {
		built.nodes[i].links = slices.DeleteFunc(built.nodes[i].links, func(link string) bool {
			mounted[link] = true
			return strings.HasPrefix(link, "config ") && !slices.ContainsFunc(configs, func(config node) bool { return config.links[0] == link })
		})
	}
	built.nodes = append(built.nodes, slices.DeleteFunc(configs, func(config node) bool { return !mounted[config.links[0]] })...)
	return built
}

// add records an object's facts and returns its links, or nil if it has no bearing on access.
func (s *shape) add(object manifest.Object, namespace string) []string {
	kind, name := object.Kind(), object.Name()
	if strings.HasPrefix(kind, "Cluster") {
		namespace = ""
	}
	id := kind + " " + namespace + " " + name
	switch {
	case kind == "ServiceAccount":
		s.facts[fmt.Sprint(id, " ", object.Body["automountServiceAccountToken"] == false)] = accountPart
		return []string{"account " + name}
	case isAccessObject(object) && strings.HasSuffix(kind, "Binding"):
		return s.addBinding(object, id)
	case isAccessObject(object):
		s.facts[fmt.Sprint(id, object.Body["users"])] = rolePart
		for _, rule := range manifest.List(object.Body, "rules") {
			text, _ := json.Marshal(rule)
			s.facts[id+string(text)] = grantPart
			s.vocabulary = append(s.vocabulary, manifest.Field(rule, "apiGroups"), manifest.Field(rule, "resources"), manifest.Field(rule, "verbs"))
		}
		return []string{"role " + name}
	case kind == "CustomResourceDefinition":
		return nil
	}
	pod := podOf(object.Body["spec"], 0)
	if pod == nil {
		return nil
	}
	account := manifest.Text(pod, "serviceAccountName") + manifest.Text(pod, "serviceAccount")
	s.facts[fmt.Sprint(id, " ", account, " ", pod["automountServiceAccountToken"] == false)] = workloadPart
	return appendConfigLinks([]string{"account " + account}, pod)
}

func (s *shape) addBinding(object manifest.Object, id string) []string {
	role := manifest.Text(object.Body, "roleRef", "name")
	links := []string{"role " + role}
	for _, subject := range manifest.List(object.Body, "subjects") {
		name := manifest.Text(subject, "name")
		s.facts[strings.Join([]string{id, manifest.Text(object.Body, "roleRef", "kind"), role, manifest.Text(subject, "namespace"), name}, " ")] = bindingPart
		links = append(links, "account "+name)
	}
	return links
}

// podOf finds a pod's spec, also in kinds that an operator turns into pods.
func podOf(content any, depth int) map[string]any {
	const deepest = 5
	table, _ := content.(map[string]any)
	if table["containers"] != nil || table["serviceAccountName"] != nil {
		return table
	}
	if depth == deepest || len(table) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if pod := podOf(table[name], depth+1); pod != nil {
			return pod
		}
	}
	return nil
}

func appendConfigLinks(links []string, content any) []string {
	switch content := content.(type) {
	case []any:
		for _, element := range content {
			links = appendConfigLinks(links, element)
		}
	case map[string]any:
		for name, entry := range content {
			switch name {
			case "configMap", "configMapRef", "configMapKeyRef", "secret", "secretRef":
				links = append(links, "config "+manifest.Text(entry, "name")+manifest.Text(entry, "secretName"))
			case "args", "command", "value":
				links = appendNamedConfigs(links, entry)
			case "volumes", "projected", "sources", "containers", "initContainers", "env", "envFrom", "valueFrom":
				links = appendConfigLinks(links, entry)
			}
		}
	}
	return links
}

// appendNamedConfigs covers the program that is given a ConfigMap's name, and reads it through the API.
func appendNamedConfigs(links []string, content any) []string {
	words, _ := content.([]any)
	for _, word := range append(slices.Clip(words), content) {
		if word, ok := word.(string); ok {
			links = append(links, "config "+word[strings.LastIndexAny(word, "=/")+1:])
		}
	}
	return links
}

// change says which kinds of part one render has that another lacks.
type change struct{ added, removed parts }

func changeBetween(before, after *shape) change {
	return change{added: after.beyond(before), removed: before.beyond(after)}
}

func (s *shape) beyond(other *shape) (extra parts) {
	for fact, part := range s.facts {
		if other.facts[fact] == 0 {
			extra |= part
		}
	}
	return extra
}

func (s *shape) sameObjects(other *shape) bool {
	return slices.EqualFunc(s.nodes, other.nodes, func(a, b node) bool { return a.digest == b.digest })
}

func (s *shape) hasInVocabulary(word string) bool {
	return strings.Contains(fmt.Sprint(s.vocabulary), word)
}

func (s *shape) runsAs(account any) bool {
	link := fmt.Sprint("account ", account)
	return slices.ContainsFunc(s.nodes, func(n node) bool { return slices.Contains(n.links, link) })
}

func (s *shape) count(wanted parts) (total int) {
	for _, part := range s.facts {
		if part&wanted != 0 {
			total++
		}
	}
	return total
}

func (s *shape) hasTemplate(name string) bool {
	return slices.ContainsFunc(s.nodes, func(n node) bool { return n.template == name })
}

// footprint is a set of templates: those of the objects that a setting changes, and of all that belongs with them.
type footprint map[string]bool

func footprintBetween(before, after *shape) footprint {
	touched := footprint{}
	before.markChanged(after, touched)
	after.markChanged(before, touched)
	return touched
}

func (s *shape) markChanged(other *shape, touched footprint) {
	unchanged := map[manifest.Digest]bool{}
	for _, node := range other.nodes {
		unchanged[node.digest] = true
	}
	reached, rest := map[string]bool{}, slices.Clone(s.nodes)
	for count := -1; count != len(rest); {
		count = len(rest)
		rest = slices.DeleteFunc(rest, func(n node) bool {
			if unchanged[n.digest] && !slices.ContainsFunc(n.links, func(link string) bool { return reached[link] }) {
				return false
			}
			touched[n.template] = true
			for _, link := range n.links {
				reached[link] = true
			}
			return true
		})
	}
}

func (f footprint) overlaps(other footprint) bool {
	for template := range f {
		if other[template] {
			return true
		}
	}
	return false
}
