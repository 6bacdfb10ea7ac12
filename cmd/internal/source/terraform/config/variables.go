package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// rootValues gathers the values of the root module's variables, in Terraform's order of precedence.
func rootValues(disk *files, root *module, options Options) (map[string]cty.Value, error) {
	given := map[string]cty.Value{}
	for _, path := range append(automaticVarFiles(root.folder), options.VarFiles...) {
		read := disk.source
		if slices.Contains(options.VarFiles, path) {
			read = readText
		}
		text, err := read(path)
		if err == nil {
			err = addValues(given, text, path)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, setting := range options.Vars {
		if err := addSetting(given, root, setting); err != nil {
			return nil, err
		}
	}
	return given, nil
}

func automaticVarFiles(folder string) []string {
	entries, _ := os.ReadDir(folder) // The module was just read from it.
	var first, later []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			first = append(first, filepath.Join(folder, entry.Name()))
		case strings.HasSuffix(name, ".auto.tfvars"):
			later = append(later, filepath.Join(folder, entry.Name()))
		}
	}
	return append(first, later...)
}

func addValues(given map[string]cty.Value, text []byte, path string) error {
	if err := checkNesting(text, path); err != nil {
		return err
	}
	var file *hcl.File
	var problems hcl.Diagnostics
	if strings.HasSuffix(path, ".json") {
		file, problems = hcljson.Parse(text, path)
	} else {
		file, problems = hclsyntax.ParseConfig(text, path, hcl.InitialPos)
	}
	if problems.HasErrors() {
		return syntaxError(problems, path)
	}
	attributes, problems := file.Body.JustAttributes()
	for name, attribute := range attributes {
		value, more := attribute.Expr.Value(nil)
		given[name], problems = value, append(problems, more...)
	}
	if problems.HasErrors() {
		return syntaxError(problems, path)
	}
	return nil
}

// addSetting reads NAME=VALUE. As in Terraform, the value is text unless the variable's type is a collection.
func addSetting(given map[string]cty.Value, root *module, setting string) error {
	name, text, ok := strings.Cut(setting, "=")
	if !ok {
		return errors.New("--var takes NAME=VALUE")
	}
	given[name] = cty.StringVal(text)
	declared, exists := root.blocks["var."+name]
	if !exists {
		return nil
	}
	if kind, _ := constraint(declared); kind.IsPrimitiveType() || kind == cty.DynamicPseudoType {
		return nil
	}
	expr, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if !problems.HasErrors() {
		given[name], problems = expr.Value(nil)
	}
	if problems.HasErrors() {
		return fmt.Errorf("--var %s: %s", name, problems[0].Summary)
	}
	return nil
}

func constraint(declared *block) (cty.Type, *typeexpr.Defaults) {
	if written, ok := declared.body.Attributes["type"]; ok {
		if kind, defaults, problems := typeexpr.TypeConstraintWithDefaults(written.Expr); !problems.HasErrors() {
			return kind, defaults
		}
	}
	return cty.DynamicPseudoType, nil
}

func (m *instance) variable(declared *block) cty.Value {
	value, given := m.argument(declared.name)
	if !given || value.IsNull() && declared.constant("nullable").RawEquals(cty.False) {
		fallback, ok := declared.body.Attributes["default"]
		if !ok {
			return m.Somewhere(m.prefix + declared.id())
		}
		value = m.scope().Value(fallback.Expr)
	}
	kind, defaults := constraint(declared)
	if defaults != nil {
		value = defaults.Apply(value)
	}
	return m.Conform(value, kind)
}

func (m *instance) argument(name string) (cty.Value, bool) {
	if m.call == nil {
		value, ok := m.given[name]
		return value, ok
	}
	attribute, ok := m.call.block.body.Attributes[name]
	if !ok {
		return cty.NilVal, false
	}
	return m.call.scope.Value(attribute.Expr), true
}
