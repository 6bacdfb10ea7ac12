// Package aws holds facts about AWS: IAM actions, managed policies, instance types, and the actions
// behind the commands of its CLI. Each table is read when first used.
package aws

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

var (
	//go:embed actions.txt
	actionsText string
	//go:embed policies.txt
	policiesText string
	//go:embed instances.txt
	instancesText string

	services  = index(actionsText)
	policies  = index(policiesText)
	instances = index(instancesText)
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

// InstanceType is what a node of one EC2 instance type offers to pods.
type InstanceType struct {
	Architecture string
	MilliCPU     int
	MemoryMiB    int
	Pods         int
}

// Instance describes an instance type, such as m7i.xlarge. The memory is an upper bound: what is
// installed, less what EKS reserves for the kubelet and for eviction.
func Instance(name string) (InstanceType, bool) {
	row := instances(name)
	if len(row) != 4 {
		return InstanceType{}, false
	}
	number := func(text string) int {
		value, _ := strconv.Atoi(text) // A test reads every row.
		return value
	}
	milliCPU, pods := number(row[1])*1000, number(row[3])
	if text, isMilli := strings.CutSuffix(row[1], "m"); isMilli {
		milliCPU = number(text)
	}
	const reservedMiB, reservedPerPodMiB, evictionMiB, managedGroupPods = 255, 11, 100, 110
	return InstanceType{
		Architecture: row[0], MilliCPU: milliCPU, Pods: pods,
		MemoryMiB: number(row[2]) - reservedMiB - reservedPerPodMiB*min(pods, managedGroupPods) - evictionMiB,
	}, true
}
