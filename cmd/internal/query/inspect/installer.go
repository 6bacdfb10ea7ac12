package inspect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/shell/requests"
)

// Installer is the least that an account needs in order to install a release.
type Installer struct {
	// Namespace is the release's.
	Namespace string
	// Rules are keyed by namespace; those under "" apply cluster-wide.
	Rules map[string][]Rule
	// BeyondAdmin holds the part of them that an admin of the release's namespace lacks.
	BeyondAdmin map[string][]Rule
}

// Rule is a rule of a role.
type Rule struct {
	APIGroups, Resources, ResourceNames, NonResourceURLs, Verbs []string
}

const admin = "ServiceAccount/scopecheck/admin"

// Installer works out who can install the release.
func (r Release) Installer(ctx context.Context) (Installer, error) {
	asked := leastQuestions(requests.Installer(&r.Release))
	installer := Installer{Namespace: r.Namespace, Rules: rulesFor(asked)}

	// The release's own roles do not exist yet, so the authorizer sees none of them.
	binding, err := adminBinding(r.Namespace)
	if err != nil {
		return installer, err
	}
	before := Release{Engine: r.Engine, Release: release.Release{Namespace: r.Namespace, Objects: []manifest.Object{binding}, Cluster: r.Cluster}}
	answers, err := before.Ask(ctx, asked...)
	var refused []Question
	for i, answer := range answers {
		// An admin binds these by holding all of them.
		isHeld := asked[i].Verb == "bind" && asked[i].Namespace == r.Namespace && slices.Contains([]string{"view", "edit", "admin"}, asked[i].Name)
		if answer.Decision != Allowed && !isHeld {
			refused = append(refused, asked[i])
		}
	}
	installer.BeyondAdmin = rulesFor(refused)
	return installer, err
}

func adminBinding(namespace string) (manifest.Object, error) {
	return manifest.New(map[string]any{
		"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "RoleBinding",
		"metadata": map[string]any{"name": "scopecheck-admin", "namespace": namespace},
		"roleRef":  map[string]any{"kind": "ClusterRole", "name": "admin"},
		"subjects": []any{map[string]any{"kind": "ServiceAccount", "namespace": "scopecheck", "name": "admin"}},
	}, "")
}

// leastQuestions splits needs into single requests, in order, without those that a wider one includes.
func leastQuestions(needs []requests.Need) []Question {
	all := map[Question]bool{}
	for _, found := range needs {
		for _, verb := range found.Verbs {
			for _, question := range questionsOf(found, verb) {
				all[question] = true
			}
		}
	}
	least := slices.DeleteFunc(slices.Collect(maps.Keys(all)), func(q Question) bool {
		anyName, anywhere, both := q, q, q
		anyName.Name, anywhere.Namespace, both.Name, both.Namespace = "", "", "", ""
		return slices.ContainsFunc([]Question{anyName, anywhere, both}, func(wider Question) bool { return wider != q && all[wider] })
	})
	slices.SortFunc(least, func(a, b Question) int {
		return slices.Compare([]string{a.Namespace, a.URL, a.Group, a.Resource, a.Name, a.Verb}, []string{b.Namespace, b.URL, b.Group, b.Resource, b.Name, b.Verb})
	})
	return least
}

func questionsOf(found requests.Need, verb string) []Question {
	var questions []Question
	for _, url := range found.NonResourceURLs {
		questions = append(questions, Question{Account: admin, Verb: verb, URL: url})
	}
	names := found.ResourceNames
	if len(names) == 0 {
		names = []string{""}
	}
	for _, group := range found.APIGroups {
		for _, resource := range found.Resources {
			for _, name := range names {
				questions = append(questions, Question{
					Account: admin, Verb: verb, Group: group, Resource: resource, Name: name, Namespace: cmp.Or(found.Namespaces...),
				})
			}
		}
	}
	return questions
}

// rulesFor packs single requests into few rules that allow exactly those.
func rulesFor(questions []Question) map[string][]Rule {
	rules := map[string][]Rule{}
	for _, q := range questions {
		rule := Rule{Verbs: []string{q.Verb}, NonResourceURLs: listOf(q.URL), ResourceNames: listOf(q.Name)}
		if q.URL == "" {
			rule.APIGroups, rule.Resources = []string{q.Group}, []string{q.Resource}
		}
		rules[q.Namespace] = append(rules[q.Namespace], rule)
	}
	for namespace, list := range rules {
		list = mergeRules(list, func(rule *Rule) *[]string { return &rule.Verbs })
		list = mergeRules(list, func(rule *Rule) *[]string { return &rule.ResourceNames })
		rules[namespace] = mergeRules(list, func(rule *Rule) *[]string { return &rule.Resources })
	}
	return rules
}

func listOf(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// mergeRules joins the rules that differ in one field only. An empty field means "any", and joins none.
func mergeRules(rules []Rule, field func(*Rule) *[]string) []Rule {
	var merged []Rule
	positions := map[string]int{}
	for _, rule := range rules {
		rest, values := rule, *field(&rule)
		*field(&rest) = nil
		key := fmt.Sprintf("%q", rest)
		if at, found := positions[key]; found && len(values) > 0 {
			*field(&merged[at]) = slices.Concat(*field(&merged[at]), values)
			continue
		}
		if len(values) > 0 {
			positions[key] = len(merged)
		}
		merged = append(merged, rule)
	}
	return merged
}
