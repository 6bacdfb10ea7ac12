package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// schema is the JSON Schema of the settings.
type schema map[string]any

func readSchema() (schema, error) {
	text, err := os.ReadFile("schema/settings.schema.json")
	if err != nil {
		return nil, err
	}
	var read schema
	return read, json.Unmarshal(text, &read)
}

func (s schema) keys() []string {
	return slices.Sorted(maps.Keys(manifest.Table(s["properties"])))
}

// rego gathers the settings from the root of data, where --data puts them.
// It names each key, because a rule that walked all of data would depend on itself.
func (s schema) rego() ([]byte, error) {
	compact, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString(notice + `
# METADATA
# description: The settings that conftest's --data gives, and their schema.
package scopecheck.host.settings

`)
	for _, key := range s.keys() {
		fmt.Fprintf(text, "given[%q] := data.%s\n\n", key, key)
	}
	fmt.Fprintf(text, "schema := `%s`\n", bytes.ReplaceAll(compact, []byte("`"), []byte(`\u0060`)))
	return text.Bytes(), nil
}

// structural rewrites part of the schema as a CRD takes it: without references, alternatives or closed objects.
func (s schema) structural(part any) map[string]any {
	source := manifest.Table(part)
	converted := map[string]any{}
	if reference, ok := strings.CutPrefix(manifest.Text(source, "$ref"), "#/"); ok {
		converted = s.structural(manifest.Field(map[string]any(s), strings.Split(reference, "/")...))
	}
	for _, key := range []string{"description", "enum", "required", "pattern", "minimum", "maximum", "minLength", "minItems"} {
		if value, ok := source[key]; ok {
			converted[key] = value
		}
	}
	kind, isOneType := source["type"].(string)
	switch properties, values := manifest.Table(source, "properties"), manifest.Table(source, "additionalProperties"); {
	case !isOneType && converted["type"] != nil:
		return converted
	case kind == "array":
		converted["items"] = s.structural(source["items"])
	case kind == "object" && properties != nil:
		fields := map[string]any{}
		for name, property := range properties {
			fields[name] = s.structural(property)
		}
		converted["properties"] = fields
	case kind == "object" && values != nil:
		converted["additionalProperties"] = s.structural(values)
	case kind == "object" || !isOneType:
		converted["x-kubernetes-preserve-unknown-fields"] = true
	}
	if isOneType {
		converted["type"] = kind
	}
	return converted
}
