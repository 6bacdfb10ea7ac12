package terraform

import (
	"path"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/iam"
)

// actionFacts is what AWS's reference says of an action, or of the actions that a pattern matches.
type actionFacts struct {
	KnownService  bool `json:"knownService"`
	Exists        bool `json:"exists"`
	TakesResource bool `json:"takesResource"`
	// Generic marks a pattern such as acm:View*, which other services do have actions for.
	Generic bool `json:"generic"`
	// Nearest is the action that one which does not exist may mean.
	Nearest string `json:"nearest"`
}

func matching(pattern string) []iam.Action {
	pattern = strings.ToLower(pattern)
	service, _, _ := strings.Cut(pattern, ":")
	return slices.DeleteFunc(iam.Actions(service), func(action iam.Action) bool {
		matched, _ := path.Match(pattern, strings.ToLower(action.Name))
		return !matched
	})
}

func describeActions(policies []policy) map[string]actionFacts {
	described := map[string]actionFacts{}
	for _, each := range policies {
		for _, written := range each.Statements {
			for _, action := range slices.Concat(written.Actions, written.NotActions) {
				service, _, _ := strings.Cut(action, ":")
				if _, done := described[action]; !done && isKnown(action) && !strings.ContainsAny(service, "*?") {
					described[action] = describeAction(service, action)
				}
			}
		}
	}
	return described
}

func describeAction(service, action string) actionFacts {
	matches := matching(action)
	if len(matches) == 0 {
		stem, _, isPattern := strings.Cut(strings.TrimPrefix(action, service+":"), "*")
		return actionFacts{
			KnownService: len(iam.Actions(service)) > 0, Generic: isPattern && iam.StartsAnAction(stem), Nearest: iam.Nearest(action),
		}
	}
	takesResource := slices.ContainsFunc(matches, func(match iam.Action) bool { return match.TakesResource })
	return actionFacts{KnownService: true, Exists: true, TakesResource: takesResource}
}

func resourceless(roles []role) map[string]bool {
	found := map[string]bool{}
	for _, each := range roles {
		for _, written := range each.Statements {
			if slices.Contains(written.Resources, "*") {
				continue // The rules ask only about statements that name resources.
			}
			for _, pattern := range written.Actions {
				for _, action := range matching(pattern) {
					if !action.TakesResource {
						found[strings.ToLower(action.Name)] = true
					}
				}
			}
		}
	}
	return found
}

// sharedActions leaves out what is allowed to an account's root, which only defers to the account's own policies.
func sharedActions(policies []policy) []string {
	var actions []string
	for _, each := range policies {
		for _, written := range each.Statements {
			direct := slices.ContainsFunc(slices.Concat(written.Principals["AWS"], written.Principals["*"]), func(principal string) bool {
				return !strings.HasSuffix(principal, ":root")
			})
			if each.Kind == resourcePolicy && written.Effect == "Allow" && direct {
				actions = append(actions, written.Actions...)
			}
		}
	}
	slices.Sort(actions)
	return slices.Compact(actions)
}
