// Package iam holds the actions and managed policies of AWS. Each table is read when first used.
package iam

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

var (
	//go:embed actions.txt
	actionsText string
	//go:embed policies.txt
	policiesText string

	services = index(actionsText)
	policies = index(policiesText)
)

// index returns a function that gives the words after the first word of a table's line.
func index(table string) func(key string) []string {
	rows := sync.OnceValue(func() map[string]string {
		byKey := map[string]string{}
		for line := range strings.Lines(table) {
			if key, rest, _ := strings.Cut(line, " "); key != "#" {
				byKey[key] = rest
			}
		}
		return byKey
	})
	return func(key string) []string { return strings.Fields(rows()[key]) }
}

// Action is an IAM action.
type Action struct {
	// Name is spelt as AWS spells it, such as eks:ListClusters.
	Name string
	// TakesResource is false for an action that only the resource "*" allows.
	TakesResource bool
}

// Actions lists the actions of a service, such as "eks". It is empty for a service that is not known.
func Actions(service string) []Action {
	service = strings.ToLower(service)
	var actions []Action
	for _, word := range services(service) {
		name, global := strings.CutSuffix(word, "*")
		actions = append(actions, Action{Name: service + ":" + name, TakesResource: !global})
	}
	return actions
}

// Lookup finds an action by its name, in any case.
func Lookup(name string) (Action, bool) {
	service, _, _ := strings.Cut(name, ":")
	for _, action := range Actions(service) {
		if strings.EqualFold(action.Name, name) {
			return action, true
		}
	}
	return Action{}, false
}

var lowerActions = sync.OnceValue(func() string { return strings.ToLower(actionsText) })

// StartsAnAction reports whether any service has an action that starts with the text, such as "BatchGet".
func StartsAnAction(text string) bool {
	return strings.Contains(lowerActions(), " "+strings.ToLower(text))
}

// maxTypos is how far a name may lie from the action that it is taken to mean.
const maxTypos = 2

// Nearest returns the action that a misspelt name most likely means, or "".
func Nearest(name string) string {
	name = strings.ToLower(name)
	service, _, _ := strings.Cut(name, ":")
	candidates := Actions(service)
	if len(candidates) == 0 {
		for line := range strings.Lines(actionsText) {
			if other, _, _ := strings.Cut(line, " "); levenshtein.ComputeDistance(service, other) <= maxTypos {
				candidates = append(candidates, Actions(other)...)
			}
		}
	}
	nearest, least := "", maxTypos+1
	for _, action := range candidates {
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(action.Name)); distance < least {
			nearest, least = action.Name, distance
		}
	}
	return nearest
}

// ManagedPolicy lists the actions that one of AWS's own policies allows. It is empty for a policy that is not known.
func ManagedPolicy(name string) []string { return policies(name) }
