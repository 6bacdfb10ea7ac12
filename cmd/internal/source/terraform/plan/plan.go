// Package plan reads the output of "terraform show -json" for a saved plan.
package plan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

var (
	versionKey = regexp.MustCompile(`"terraform_version"\s*:`)
	planKey    = regexp.MustCompile(`"(planned_values|resource_changes)"\s*:`)
	addressKey = regexp.MustCompile(`"address"\s*:\s*("(?:[^"\\]|\\.)*")`)
)

// Is reports whether text looks like a plan. A state file, or a shown state, does not.
func Is(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && versionKey.Match(text) && planKey.Match(text)
}

type document struct {
	FormatVersion string `json:"format_version"`
	Errored       bool
	Planned       values `json:"planned_values"`
	Changes       []struct {
		Address string
		Deposed string
		Change  struct {
			Unknown   any `json:"after_unknown"`
			Sensitive any `json:"after_sensitive"`
		}
	} `json:"resource_changes"`
	Configuration struct {
		Root moduleSyntax `json:"root_module"`
	}
}

type values struct {
	Root module `json:"root_module"`
}

type module struct {
	Address   string
	Resources []resource
	Children  []module `json:"child_modules"`
}

type resource struct {
	Address, Mode, Type, Name string
	Values                    map[string]any
	Sensitive                 any `json:"sensitive_values"`

	module string
}

func (r resource) kind() string {
	if r.Mode == "data" {
		return "data." + r.Type
	}
	return r.Type
}

func (m module) all() []resource {
	found := slices.Clone(m.Resources)
	for i := range found {
		found[i].module = m.Address
	}
	for _, child := range m.Children {
		found = append(found, child.all()...)
	}
	return found
}

// Read returns the resources as they will be after the plan is applied. Sensitive values are unknown.
func Read(text []byte, file string) (*config.Configuration, error) {
	var parsed document
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&parsed); err != nil {
		return nil, fmt.Errorf("%s: not a readable plan: %w", file, err)
	}
	switch {
	case !strings.HasPrefix(parsed.FormatVersion, "0.") && !strings.HasPrefix(parsed.FormatVersion, "1."):
		return nil, fmt.Errorf("%s: plan format %q is not supported", file, parsed.FormatVersion)
	case parsed.Errored:
		return nil, fmt.Errorf("%s: planning failed, so the plan is incomplete", file)
	}
	read := newReader(parsed)
	result := &config.Configuration{Symbols: &read.symbols}
	lines := addressLines(text)
	for _, each := range read.resources {
		result.Resources = append(result.Resources, config.Resource{
			Address: each.Address, Block: join(each.module, each.kind()+"."+each.Name), Type: each.kind(), Certain: true,
			Values: read.values(each), Alias: read.syntax.alias(each), File: file, Line: lines[each.Address],
		})
	}
	return result, nil
}

// addressLines finds where the text first names each address.
func addressLines(text []byte) map[string]int {
	lines, line, counted := map[string]int{}, 1, 0
	for _, match := range addressKey.FindAllSubmatchIndex(text, -1) {
		line += bytes.Count(text[counted:match[0]], []byte("\n"))
		counted = match[0]
		if address, err := strconv.Unquote(string(text[match[2]:match[3]])); err == nil && lines[address] == 0 {
			lines[address] = line
		}
	}
	return lines
}

type reader struct {
	symbols   partial.Symbols
	syntax    moduleSyntax
	resources []resource
	byAddress map[string]resource
	// masks holds, by address, the trees that mark the unknown and the sensitive values.
	masks map[string][]any
	done  map[string]map[string]any
}

func newReader(parsed document) *reader {
	made := &reader{
		syntax: parsed.Configuration.Root, resources: parsed.Planned.Root.all(),
		byAddress: map[string]resource{}, masks: map[string][]any{}, done: map[string]map[string]any{},
	}
	for _, each := range made.resources {
		made.byAddress[each.Address] = each
	}
	for _, each := range parsed.Changes {
		if each.Deposed == "" {
			made.masks[each.Address] = []any{each.Change.Unknown, each.Change.Sensitive}
		}
	}
	return made
}

func (r *reader) values(of resource) map[string]any {
	if known, ok := r.done[of.Address]; ok {
		return known
	}
	values := map[string]any{}
	maps.Copy(values, of.Values)
	r.done[of.Address] = values
	expressions, configured := r.syntax.expressions(of)
	for _, mask := range append(r.masks[of.Address], of.Sensitive) {
		marks, _ := mask.(map[string]any)
		for name, mark := range marks {
			if _, written := expressions[name]; mark == true && configured && !written && values[name] == nil {
				delete(values, name) // The provider computes it, and the configuration says nothing.
			} else {
				values[name] = r.hide(values[name], mark, of.module, expressions[name])
			}
		}
	}
	return values
}

// hide puts symbols where mask is true. The expression that the value came from may say what they stand for.
func (r *reader) hide(value, mask any, module string, expression any) any {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return r.referent(module, expression)
		}
	case map[string]any:
		table, _ := value.(map[string]any)
		if table == nil {
			table = map[string]any{}
		}
		for name, inner := range mask {
			table[name] = r.hide(table[name], inner, module, manifest.Field(expression, name))
		}
		return table
	case []any:
		list, _ := value.([]any)
		for i, inner := range mask[:min(len(mask), len(list))] {
			list[i] = r.hide(list[i], inner, module, element(expression, i, len(list)))
		}
	}
	return value
}

// element returns the expression for one of a list's elements, where the two can be paired.
// Most kinds of block are sets, whose order the plan does not keep; a policy's statements are a list.
func element(expression any, i, length int) any {
	written := config.AsList(expression)
	if len(written) == length && (length == 1 || manifest.Field(written[i], "actions") != nil) {
		return written[i]
	}
	return nil
}

func join(module, address string) string { return strings.TrimPrefix(module+"."+address, ".") }
