package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/rego"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/kinds"
)

// history is the policy's record of when APIs came and went, by API version and kind.
type history struct {
	// Retired holds the versions that deprecate and remove an API. The kind "*" stands for all others.
	Retired map[string]map[string][]any
	Arrived map[string]map[string]int
}

// servedTable holds the APIs by name.
type servedTable map[string]*kinds.API

// writeServed joins what a server with default flags serves with what other versions do.
func writeServed(ctx context.Context, server *cluster.Cluster, _ string) error {
	past, err := readHistory(ctx)
	if err != nil {
		return err
	}
	table := servedTable{}
	if err := table.discover(ctx, server); err != nil {
		return err
	}
	for version, rows := range past.Arrived {
		for kind, from := range rows {
			table.entry(version, kind).From = from
		}
	}
	for version, rows := range past.Retired {
		for _, kind := range kindsOf(version, rows) {
			row, isNamed := rows[kind]
			if !isNamed {
				row = rows["*"]
			}
			table.entry(version, kind).Removed = int(row[1].(float64))
		}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(table)) {
		lines = append(lines, string(compact(table[name])))
	}
	return writeFile("cmd/internal/model/kinds/served.generated.json", bytes.NewBufferString("[\n"+strings.Join(lines, ",\n")+"\n]\n"))
}

// entry adds an API if it is new, with the first version that the client library gives for it.
func (t servedTable) entry(version, kind string) *kinds.API {
	name := path.Join(version, kind)
	if t[name] == nil {
		t[name] = &kinds.API{Name: name}
		object, _ := scheme.Scheme.New(schema.FromAPIVersionAndKind(version, kind))
		if dated, ok := object.(interface{ APILifecycleIntroduced() (int, int) }); ok {
			_, t[name].From = dated.APILifecycleIntroduced()
		}
	}
	return t[name]
}

// discover also takes the kinds of subresources, such as apps/v1/Scale, as Helm does.
func (t servedTable) discover(ctx context.Context, server *cluster.Cluster) error {
	var list struct {
		Groups []struct {
			Versions []struct{ GroupVersion string }
		}
	}
	if err := server.Get(ctx, "/apis", &list); err != nil {
		return err
	}
	paths := []string{"/api/v1"}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			paths = append(paths, "/apis/"+version.GroupVersion)
		}
	}
	for _, path := range paths {
		var served struct {
			GroupVersion string
			Resources    []struct{ Kind string }
		}
		if err := server.Get(ctx, path, &served); err != nil {
			return err
		}
		for _, resource := range served.Resources {
			t.entry(served.GroupVersion, resource.Kind)
		}
	}
	return nil
}

// kindsOf spells out the "*" of a retired version. One that the client library has forgotten had the kinds of its group.
func kindsOf(apiVersion string, rows map[string][]any) []string {
	names := slices.Collect(maps.Keys(rows))
	if rows["*"] == nil {
		return names
	}
	version := schema.FromAPIVersionAndKind(apiVersion, "").GroupVersion()
	for _, kind := range kinds.All() {
		if kind.Group == version.Group && (!scheme.Scheme.IsVersionRegistered(version) || scheme.Scheme.Recognizes(version.WithKind(kind.Kind))) {
			names = append(names, kind.Kind)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "*" })
}

func readHistory(ctx context.Context) (history, error) {
	const lifecycle = "data.lib.scopecheck.platform.lifecycle"
	isTest := func(_ string, file fs.FileInfo, _ int) bool { return strings.HasSuffix(file.Name(), "_test.rego") }
	results, err := rego.New(
		rego.Load([]string{"policy/lib"}, isTest),
		rego.Query(fmt.Sprintf(`{"retired": %s._retired, "arrived": %[1]s._arrived}`, lifecycle)),
	).Eval(ctx)
	if err != nil {
		return history{}, err
	}
	if len(results) == 0 {
		return history{}, fmt.Errorf("%s has no tables of retired and arrived APIs", lifecycle)
	}
	var past history
	return past, json.Unmarshal(compact(results[0].Expressions[0].Value), &past)
}
