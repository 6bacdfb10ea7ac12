// Package config works out the resources that a Terraform root module declares, without running anything.
package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// Configuration is a root module with all that it calls, expanded by count and for_each.
type Configuration struct {
	Resources []Resource
	Variables []Variable
	// Symbols explains the unknowns in the resources' values.
	Symbols *partial.Symbols
	// Missing lists the module calls whose source is not at hand.
	Missing []MissingModule
	Unread  []release.Unread
}

// Resource is one instance of a resource or a data source.
type Resource struct {
	Address string
	// Block is the address without the instance's key.
	Block string
	// Type is such as aws_iam_role or data.aws_iam_policy_document.
	Type string
	// Alias is that of the root module's provider which serves it, or "" for the default one.
	Alias string
	// Certain is false when count or for_each is unknown, so that there may be no such instance, or many.
	Certain bool
	// Values holds the arguments as JSON values, with symbols for unknowns and a list for each kind of nested block.
	Values map[string]any

	File string
	Line int
	// Source is the text of the block, a line to an element.
	Source []string
	// After lists the blocks that Terraform creates first. It is nil where the order is not known.
	After func() []string
}

// Find returns the first line of the resource, not before from, that holds text; failing that, from.
func (r Resource) Find(text string, from int) int {
	for i := max(from-r.Line, 0); i < len(r.Source); i++ {
		if line := strings.TrimSpace(r.Source[i]); strings.Contains(line, text) && !strings.HasPrefix(line, "#") {
			return r.Line + i
		}
	}
	return from
}

// Variable is an input variable whose default is the empty string.
type Variable struct {
	Address string
	Name    string
	File    string
	Line    int
	// Validated says that a validation refuses the empty string, and Tested that an expression looks at the value.
	Validated, Tested bool
	// UsedBy lists the resources that read it.
	UsedBy []string
}

// MissingModule is a module call that could not be followed.
type MissingModule struct {
	Address string
	Source  string
	// Inputs holds its arguments, as JSON values with symbols.
	Inputs map[string]any
}

// Options say which values the root module's variables have, beside those of its own tfvars files.
type Options struct {
	// VarFiles are read in order. Vars, each NAME=VALUE, outrank them.
	VarFiles []string
	Vars     []string
}

// Load evaluates the root module in folder.
func Load(folder string, options Options) (*Configuration, error) {
	files := newFiles(folder)
	root, err := files.module(folder)
	if err != nil {
		return nil, err
	}
	given, err := rootValues(files, root, options)
	if err != nil {
		return nil, err
	}
	shared := &loader{files: files, given: given, Evaluator: partial.Evaluator{ReadFile: files.data}}
	shared.result.Symbols = &shared.Symbols
	newInstance(shared, root).collect()
	if shared.Exhausted() {
		return nil, fmt.Errorf("%s: the configuration is too large or too deeply nested to evaluate", folder)
	}
	return &shared.result, nil
}

// loader holds what the module instances of one configuration share.
type loader struct {
	partial.Evaluator
	files  *files
	given  map[string]cty.Value
	result Configuration
}

func (l *loader) leaveOut(part release.Unread) {
	if !slices.Contains(l.result.Unread, part) {
		l.result.Unread = append(l.result.Unread, part)
	}
}

// IsSource reports whether Terraform or OpenTofu reads a file of this name as part of a module.
func IsSource(name string) bool {
	name = strings.TrimSuffix(filepath.Base(name), ".json")
	return !strings.HasPrefix(name, ".") && (strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tofu"))
}
