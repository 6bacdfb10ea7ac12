package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/model/kinds"
)

type resource struct {
	kinds.Kind

	subresources []string
}

// catalogue lists resources in kubectl's order of preference.
type catalogue []*resource

// add merges another API version's view of a resource into the catalogue.
func (c *catalogue) add(found resource) {
	i := slices.IndexFunc(*c, func(r *resource) bool { return r.Group == found.Group && r.Resource == found.Resource })
	if i < 0 {
		i, *c = len(*c), append(*c, &found)
	}
	known := (*c)[i]
	known.subresources = slices.Compact(slices.Sorted(slices.Values(slices.Concat(known.subresources, found.subresources))))
}

func writeKinds(ctx context.Context, server *cluster.Cluster, header string) error {
	var all catalogue
	if err := all.discover(ctx, server); err != nil {
		return err
	}
	if err := all.addFromClients(ctx); err != nil {
		return err
	}
	return errors.Join(
		writeFile("policy/lib/scopecheck/k8s/builtin/builtin.rego", all.rego(header)),
		writeFile("cmd/internal/model/kinds/kinds.generated.json", all.json()),
	)
}

func (c *catalogue) discover(ctx context.Context, server *cluster.Cluster) error {
	var list struct {
		Groups []struct {
			Name     string
			Versions []struct{ GroupVersion string }
		}
	}
	if err := errors.Join(c.discoverVersion(ctx, server, "", "/api/v1"), server.Get(ctx, "/apis", &list)); err != nil {
		return err
	}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			if err := c.discoverVersion(ctx, server, group.Name, "/apis/"+version.GroupVersion); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *catalogue) discoverVersion(ctx context.Context, server *cluster.Cluster, group, path string) error {
	var list struct {
		Resources []struct {
			Name, SingularName, Kind string
			ShortNames, Categories   []string
			Namespaced               bool
		}
	}
	if err := server.Get(ctx, path, &list); err != nil {
		return err
	}
	// The server lists a resource before its subresources.
	for _, served := range list.Resources {
		if parent, subresource, ok := strings.Cut(served.Name, "/"); ok {
			c.add(resource{Kind: kinds.Kind{Group: group, Resource: parent}, subresources: []string{subresource}})
			continue
		}
		c.add(resource{Kind: kinds.Kind{
			Group: group, Resource: served.Name, Singular: served.SingularName, Kind: served.Kind,
			ShortNames: served.ShortNames, Categories: served.Categories, Namespaced: served.Namespaced,
		}})
	}
	return nil
}

func (c *catalogue) json() *bytes.Buffer {
	lines := make([]string, len(*c))
	for i, r := range *c {
		lines[i] = string(compact(r.Kind))
	}
	return bytes.NewBufferString("[\n" + strings.Join(lines, ",\n") + "\n]\n")
}

func (c *catalogue) rego(header string) *bytes.Buffer {
	groups := map[string][]*resource{}
	for _, r := range *c {
		groups[r.Group] = append(groups[r.Group], r)
	}
	text := bytes.NewBufferString(header + `# METADATA
# description: The resources that are built into Kubernetes, with every API version and feature switched on.
package lib.scopecheck.k8s.builtin

# METADATA
# description: By API group and name. One with "unserved" is known only to the client library, as removed or newer.
resources := {
`)
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		fmt.Fprintf(text, "\t%q: {\n", group)
		slices.SortFunc(groups[group], func(a, b *resource) int { return cmp.Compare(a.Resource, b.Resource) })
		for _, r := range groups[group] {
			fmt.Fprintf(text, `		%q: {"kind": %q, "namespaced": %t, "subresources": %s`, r.Resource, r.Kind.Kind, r.Namespaced, regoList(r.subresources))
			if r.Unserved {
				text.WriteString(`, "unserved": true`)
			}
			text.WriteString("},\n")
		}
		text.WriteString("\t},\n")
	}
	text.WriteString("}\n")
	return text
}
