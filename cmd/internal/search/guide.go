package search

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart"
)

// hints are what a chart's schema and comments say about a value.
type hints struct {
	// kind is a type of JSON Schema, or empty.
	kind string
	// allowed are the members of an enum, for the value or for its elements.
	allowed []any
	// examples are shown in comments. Those of a list are elements.
	examples []any
	// remarks are the comments on the key.
	remarks string
}

// guide answers from the schemas and values files of a chart and its subcharts.
type guide struct {
	charts     []chartGuide
	conditions []chart.Path
}

type chartGuide struct {
	chart.Guide
	comments func() *comments
}

func newGuide(guides []chart.Guide) *guide {
	g := &guide{}
	for _, one := range guides {
		g.charts = append(g.charts, chartGuide{one, sync.OnceValue(func() *comments { return readComments(one.ValuesText) })})
		g.conditions = append(g.conditions, one.Conditions...)
	}
	return g
}

func (g *guide) hintsFor(path chart.Path) hints {
	var found hints
	for _, one := range g.charts {
		if !one.At.Contains(path) || len(one.At) == len(path) {
			continue
		}
		within := path[len(one.At):]
		for _, node := range schemasAt(one.Schema(), within) {
			found.addSchema(node, one.Schema())
		}
		one.comments().complete(&found, within)
	}
	return found
}

// offers reports whether the values file or the schema of the chart that a value belongs to mentions its name.
func (g *guide) offers(path chart.Path) bool {
	return slices.ContainsFunc(g.charts, func(one chartGuide) bool {
		return one.At.Contains(path) && len(one.At) < len(path) &&
			(bytes.Contains(one.ValuesText, []byte(path[len(path)-1])) || len(schemasAt(one.Schema(), path[len(one.At):])) > 0)
	})
}

func (h *hints) addSchema(node, root any) {
	types := append([]any{manifest.Field(node, "type")}, manifest.List(node, "type")...)
	for _, name := range types {
		if name, ok := name.(string); ok && name != "null" && (h.kind == "" || name == "boolean") {
			h.kind = name
		}
	}
	for _, holder := range append(alternativesOf(manifest.Field(node, "items"), root, 0), node) {
		for _, member := range manifest.List(holder, "enum") {
			if member != nil && member != "" {
				h.allowed = appendNew(h.allowed, asTyped(member))
			}
		}
	}
}

// schemasAt returns the parts of a schema that describe the value at a path.
func schemasAt(root any, path chart.Path) []any {
	nodes := alternativesOf(root, root, 0)
	for _, name := range path {
		var below []any
		for _, node := range nodes {
			below = append(below, alternativesOf(manifest.Field(node, "properties", name), root, 0)...)
		}
		nodes = below[:min(len(below), mostAlternatives)]
	}
	return nodes
}

const mostAlternatives = 32

// alternativesOf returns a schema with those that it refers to or is composed of.
func alternativesOf(node, root any, depth int) []any {
	const deepest = 4
	if node == nil || depth > deepest {
		return nil
	}
	parts := slices.Concat(manifest.List(node, "allOf"), manifest.List(node, "anyOf"), manifest.List(node, "oneOf"))
	if pointer, isLocal := strings.CutPrefix(manifest.Text(node, "$ref"), "#/"); isLocal {
		parts = append(parts, manifest.Field(root, strings.Split(pointer, "/")...))
	}
	nodes := []any{node}
	for _, part := range parts {
		if len(nodes) < mostAlternatives {
			nodes = append(nodes, alternativesOf(part, root, depth+1)...)
		}
	}
	return nodes
}

var (
	quotes    = strings.NewReplacer(`"`, "", "'", "", "`", "")
	separator = regexp.MustCompile(`\s*(?:,\s*or\s|,|\||/|\sor\s)\s*`)
	choice    = regexp.MustCompile(`[\w-]+(?:(?:` + separator.String() + `)[\w-]+)+`)
)

// alternativesTo finds the others in a comment such as "one of cluster, namespace or none".
func (h *hints) alternativesTo(current any) []any {
	const most = 8
	var others []any
	for _, listed := range choice.FindAllString(quotes.Replace(h.remarks), -1) {
		words := separator.Split(listed, -1)
		if text, _ := current.(string); slices.Contains(words, text) && len(words) <= most {
			for _, word := range words {
				others = appendNew(others, word)
			}
		}
	}
	return usable(others)
}
