package terraform

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/terraform/config"
)

// facts is input.context.terraform.
type facts struct {
	// Subject says that the release is the stack itself.
	Subject bool `json:"subject"`
	Beside
	// Complete is false when a module that may hold identities was not read.
	Complete bool `json:"complete"`

	Clusters       []cluster     `json:"clusters,omitempty"`
	NodeGroups     []nodeGroup   `json:"nodeGroups,omitempty"`
	AddonResources []addon       `json:"addonResources,omitempty"`
	Associations   []association `json:"associations,omitempty"`
	Roles          []role        `json:"roles,omitempty"`
	Policies       []policy      `json:"policies,omitempty"`
	Variables      []variable    `json:"variables,omitempty"`
	Scripts        []scriptFacts `json:"scripts,omitempty"`

	// Actions describes each action, or pattern of them, that a policy names.
	Actions map[string]actionFacts `json:"actions,omitempty"`
	// Resourceless holds, in lower case, the actions in the roles' statements that take no resource.
	Resourceless map[string]bool `json:"resourceless,omitempty"`
	// SharedActions are those that a resource's own policy allows to some IAM principal.
	SharedActions []string `json:"sharedActions,omitempty"`
}

// place says which resource a fact is about.
type place struct {
	// ID tells apart the resources of different stacks. Facts refer to each other by it.
	ID      string `json:"id"`
	Address string `json:"address"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Certain is false when the resource may not be created at all.
	Certain bool `json:"certain"`
}

type variable struct {
	place
	Name      string   `json:"name"`
	Validated bool     `json:"validated"`
	Tested    bool     `json:"tested"`
	UsedBy    []string `json:"usedBy,omitempty"`
}

// values adds the summary that the rules about APIs read: addons, and autoMode and kubeVersion
// where all clusters agree.
func (f facts) values() map[string]any {
	values := jsonValues(f)
	names := []any{}
	for _, each := range f.AddonResources {
		if isKnown(each.Name) {
			names = append(names, each.Name)
		}
	}
	values["addons"] = names
	if len(f.Clusters) == 0 {
		return values
	}
	first := f.Clusters[0]
	if first.AutoMode != nil && !slices.ContainsFunc(f.Clusters, func(c cluster) bool { return c.AutoMode == nil || *c.AutoMode != *first.AutoMode }) {
		values["autoMode"] = *first.AutoMode
	}
	if first.Version != "" && isKnown(first.Version) && !slices.ContainsFunc(f.Clusters, func(c cluster) bool { return c.Version != first.Version }) {
		values["kubeVersion"] = first.Version
	}
	return values
}

// gatherer holds a configuration while its facts are gathered.
type gatherer struct {
	*config.Configuration
	stack  *Stack
	byType map[string][]config.Resource
	// documents holds each aws_iam_policy_document by the JSON that it gives.
	documents map[string]config.Resource
}

func gather(path string, evaluated *config.Configuration) *Stack {
	g := gatherer{evaluated, &Stack{path: path, unread: evaluated.Unread}, map[string][]config.Resource{}, map[string]config.Resource{}}
	for _, each := range evaluated.Resources {
		g.byType[each.Type] = append(g.byType[each.Type], each)
	}
	for _, each := range g.byType[config.PolicyDocumentType] {
		g.documents[config.PolicyDocument(each.Values)] = each
	}
	found := &g.stack.facts
	found.Complete = !slices.ContainsFunc(evaluated.Missing, mayHoldIdentities)
	found.Clusters = g.clusters()
	found.NodeGroups = g.nodeGroups()
	found.AddonResources, found.Associations = g.addons(), g.associations()
	found.Policies, found.Roles = g.policies(), g.roles()
	found.Actions, found.Resourceless = describeActions(found.Policies), resourceless(found.Roles)
	found.SharedActions = sharedActions(found.Policies)
	found.Scripts = g.scripts()
	for _, each := range evaluated.Variables {
		at := g.place(config.Resource{Address: each.Address, File: each.File, Line: each.Line, Certain: true})
		found.Variables = append(found.Variables, variable{at, each.Name, each.Validated, each.Tested, each.UsedBy})
	}
	g.stack.installers = g.withRoleARNs(g.all(installers...))
	g.nameUncertain()
	g.addNodes()
	g.addKubernetesObjects()
	return g.stack
}

// nameUncertain says which identities are not judged, because they may not be made at all.
func (g gatherer) nameUncertain() {
	for _, each := range g.all(associationType, addonType, roleType) {
		if !each.Certain {
			g.notChecked(each, "it is not fully checked, because a count or for_each is not known; give the variables with --var or --var-file, or check a plan")
		}
	}
}

// mayHoldIdentities is false for the registry's well-known modules for networks and keys.
func mayHoldIdentities(missing config.MissingModule) bool {
	return !slices.ContainsFunc([]string{"vpc", "kms", "security-group", "key-pair", "acm"}, func(name string) bool {
		return strings.HasPrefix(missing.Source, "terraform-aws-modules/"+name+"/")
	})
}

func (g gatherer) id(address string) string { return g.stack.path + " " + address }

func (g gatherer) place(of config.Resource) place {
	return place{ID: g.id(of.Address), Address: of.Address, File: of.File, Line: of.Line, Certain: of.Certain}
}

func (g gatherer) notChecked(of config.Resource, what string) {
	part := release.Unread{File: of.File, Cause: fmt.Sprintf("%s (line %d): %s", of.Block, of.Line, what), Expected: true}
	if !slices.Contains(g.stack.unread, part) {
		g.stack.unread = append(g.stack.unread, part)
	}
}

// find returns the resource of a type that a value names: by a reference to any of its attributes,
// by its name, or by an ARN that ends with its name.
func (g gatherer) find(kind string, value any) (config.Resource, bool) {
	text := manifest.Text(value)
	origin, _ := g.Symbols.Origin(text)
	for _, candidate := range g.byType[kind] {
		name := manifest.Text(candidate.Values, "name")
		byARN := strings.HasPrefix(text, "arn:") && strings.HasSuffix(text, "/"+name) && !strings.Contains(text, ":iam::aws:")
		if origin.Address == candidate.Address || name != "" && (text == name || byARN) || text != "" && text == manifest.Text(candidate.Values, "arn") {
			return candidate, true
		}
	}
	return config.Resource{}, false
}

// findID is find for a reference from one fact to another; "" means a resource defined elsewhere.
func (g gatherer) findID(kind string, value any) string {
	if found, ok := g.find(kind, value); ok {
		return g.id(found.Address)
	}
	return ""
}

// couldBeAny reports whether a value is so unknown that it may name any resource here.
func (g gatherer) couldBeAny(value any) bool {
	_, traced := g.Symbols.Origin(manifest.Text(value))
	return isSymbol(value) && !traced
}

// handedOn reports whether a resource is passed to a module that was not read, and which may add to it.
func (g gatherer) handedOn(target config.Resource) bool {
	return slices.ContainsFunc(g.Missing, func(missing config.MissingModule) bool {
		return mayHoldIdentities(missing) && anyText(missing.Inputs, func(text string) bool {
			found, ok := g.find(target.Type, text)
			return ok && found.Address == target.Address
		})
	})
}

func anyText(value any, holds func(string) bool) bool {
	switch value := value.(type) {
	case string:
		return holds(value)
	case []any:
		return slices.ContainsFunc(value, func(each any) bool { return anyText(each, holds) })
	case map[string]any:
		for key, each := range value {
			if holds(key) || anyText(each, holds) {
				return true
			}
		}
	}
	return false
}

// mentions reports whether any resource of these types has the word in its values.
func (g gatherer) mentions(word string, kinds ...string) bool {
	return slices.ContainsFunc(g.all(kinds...), func(each config.Resource) bool {
		return anyText(each.Values, func(text string) bool { return strings.Contains(text, word) })
	})
}

func (g gatherer) all(kinds ...string) []config.Resource {
	var found []config.Resource
	for _, kind := range kinds {
		found = append(found, g.byType[kind]...)
	}
	return found
}

func whole(value any) (int, bool) {
	number, err := json.Number(manifest.Text(value)).Int64()
	return int(number), err == nil
}
