package inspect

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/table"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/policy/engine"
)

// lineNamespace stands for the pod's own namespace. No real one has this name.
const lineNamespace = "POD_NAMESPACE"

var assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)

// NeedsOfCommandLine has the policy decide a program's conditions, for a pod with some arguments after NAME=VALUE pairs.
func NeedsOfCommandLine(ctx context.Context, judge *engine.Engine, program table.Table, line []string) ([]need.Need, error) {
	env, args := []any{map[string]any{"name": "POD_NAMESPACE", "value": lineNamespace}}, []any{}
	for _, word := range line {
		if name, value, _ := strings.Cut(word, "="); len(args) == 0 && assignment.MatchString(word) {
			env = append(env, map[string]any{"name": name, "value": value})
		} else {
			args = append(args, word)
		}
	}
	pod, err := manifest.New(map[string]any{
		"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": "program"},
		"spec": map[string]any{"containers": []any{map[string]any{"name": "main", "image": "program", "env": env, "args": args}}},
	}, "")
	if err != nil {
		return nil, err
	}
	rel := release.Release{Namespace: lineNamespace, Objects: []manifest.Object{pod}}
	rel.Context.Derived = map[string]any{
		"tables":     map[string]any{"program": program},
		"containers": map[string]any{"Pod/" + lineNamespace + "/program/main": map[string]any{"table": "program"}},
	}
	workloads, err := Release{Release: rel, Engine: judge}.Workloads(ctx)
	needs := []need.Need{}
	for _, workload := range workloads {
		for _, one := range workload.Needs {
			if one.Origin == program.Origin {
				needs = append(needs, one.declared())
			}
		}
	}
	slices.SortStableFunc(needs, func(a, b need.Need) int {
		return cmp.Or(slices.Compare(a.APIGroups, b.APIGroups), slices.Compare(a.Resources, b.Resources))
	})
	return needs, err
}

// declared gives a need as the annotation would declare it.
func (n Need) declared() need.Need {
	asked := n.Permission
	declared := need.Need{Verbs: asked.Verbs, Optional: n.Optional, Reason: n.Reason}
	if asked.NonResourceURL != "" {
		declared.NonResourceURLs = []string{asked.NonResourceURL}
		return declared
	}
	declared.APIGroups, declared.Resources = []string{*asked.APIGroup}, []string{asked.Resource}
	if declared.AnyName = asked.Name == "*"; asked.Name != "" && !declared.AnyName {
		declared.ResourceNames = []string{asked.Name}
	}
	switch asked.Namespace {
	case "":
		declared.Scope = need.ClusterWide
	case "*":
		declared.Scope = need.AnyNamespace
	case lineNamespace:
	default:
		declared.Namespaces = []string{asked.Namespace}
	}
	return declared
}
