package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"scopecheck/cmd/internal/policy/library"
)

const indexPackage = "lib.scopecheck.needs.catalogue.index"

// forGatekeeper gives a module without what would only weigh on etcd, or on each review. It refuses a
// reference to data.lib outside the imports: Gatekeeper moves the library, and misses such references.
func forGatekeeper(policy *library.Library, module library.Module) (string, error) {
	if module.Package == indexPackage {
		return evaluatedIndex(policy)
	}
	if strings.HasPrefix(module.Package, library.ProgramsPackage+".") {
		module.Source = provenance.ReplaceAllString(module.Source, "")
	}
	parsed, err := ast.ParseModule(module.Path, module.Source)
	if err != nil {
		return "", err
	}
	for _, rule := range parsed.Rules {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			if ref.HasPrefix(ast.MustParseRef("data.lib")) {
				err = fmt.Errorf("%s: import %s instead of spelling it out, or Gatekeeper will not find it", module.Path, ref)
			}
			return false
		})
	}
	text := squeezed(module.Source)
	if again, fault := ast.ParseModule(module.Path, text); fault != nil || !again.Equal(parsed) {
		return "", fmt.Errorf("%s means something else without its comments and spaces", module.Path)
	}
	return text, err
}

var (
	// provenance matches the keys of an entry that no rule reads.
	provenance = regexp.MustCompile(`(?m)^\t"(source|files|derived)": ("[^"]*"|\[[^\]]*\]),\n`)
	// token matches a string, or else the space and comments at a line's end or after a comma, colon or opening bracket.
	token = regexp.MustCompile("\"(?:\\\\.|[^\"\\\\])*\"|`[^`]*`|[,:{\\[(]\\s(?:\\s|#.*)*|[ \\t]*(?:#.*|\\n)(?:\\s|#.*)*")
)

// squeezed drops comments, indentation and the line breaks that end no expression.
func squeezed(source string) string {
	return strings.TrimLeft(token.ReplaceAllStringFunc(source, func(found string) string {
		switch found[0] {
		case '"', '`':
			return found
		case ',', ':', '{', '[', '(':
			return found[:1]
		default:
			return "\n"
		}
	}), "\n")
}

// evaluatedIndex spells the values of the catalogue's index, so that a review reads only the entries of its images.
func evaluatedIndex(policy *library.Library) (string, error) {
	options := []func(*rego.Rego){rego.Query("data." + indexPackage)}
	for _, module := range closure(policy, func(library.Rule) bool { return false }, indexPackage) {
		options = append(options, rego.Module(module.Path, module.Source))
	}
	results, err := rego.New(options...).Eval(context.Background())
	if err != nil {
		return "", err
	}
	text, values := "package "+indexPackage+"\n", results[0].Expressions[0].Value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value, err := json.Marshal(values[name])
		if err != nil {
			return "", err
		}
		text += fmt.Sprintf("%s := %s\n", name, value)
	}
	return text, nil
}
