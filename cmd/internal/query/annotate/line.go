package annotate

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
	"scopecheck/cmd/internal/query/inspect"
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
	added, err := additions(ctx, inspect.Release{Release: rel, Engine: judge})
	needs := append([]need.Need{}, added[0]...)
	slices.SortStableFunc(needs, func(a, b need.Need) int {
		return cmp.Or(slices.Compare(a.APIGroups, b.APIGroups), slices.Compare(a.Resources, b.Resources))
	})
	return needs, err
}
