package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// noteEmptyDefault records how a module treats a variable that defaults to "".
func (m *instance) noteEmptyDefault(declared *block) {
	place := declared.place
	seen := slices.ContainsFunc(m.result.Variables, func(other Variable) bool {
		return other.File == place.Filename && other.Name == declared.name
	})
	if seen || !m.certain || !declared.constant("default").RawEquals(cty.StringVal("")) {
		return
	}
	noted := Variable{
		Address: m.prefix + declared.id(), Name: declared.name, File: place.Filename, Line: place.Start.Line,
		Validated: m.refusesEmpty(declared),
	}
	for _, name := range m.names {
		if reader := m.blocks[name]; reader != declared && slices.Contains(references(reader.body), declared.id()) {
			noted.Tested = noted.Tested || tests(reader.body, declared.id())
			if reader.isResource() {
				noted.UsedBy = append(noted.UsedBy, m.prefix+name)
			}
		}
	}
	m.result.Variables = append(m.result.Variables, noted)
}

// refusesEmpty reports whether some validation is not known to accept the empty string.
func (m *instance) refusesEmpty(declared *block) bool {
	scope := m.scope().With("var", m.Object(func(name string) (cty.Value, error) {
		if name == declared.name {
			return cty.StringVal(""), nil
		}
		return m.Unknown(), nil
	}))
	return slices.ContainsFunc(declared.body.Blocks, func(nested *hclsyntax.Block) bool {
		condition, ok := nested.Body.Attributes["condition"]
		return ok && !scope.Value(condition.Expr).RawEquals(cty.True)
	})
}

// tests reports whether an expression in body does more with a reference than pass it on.
func tests(body *hclsyntax.Body, id string) bool {
	found := false
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.BinaryOpExpr:
			found = found || slices.Contains(references(node), id)
		case *hclsyntax.FunctionCallExpr:
			found = found || slices.Contains(testingFunctions, node.Name) && slices.Contains(references(node), id)
		}
		return nil
	})
	return found
}

var testingFunctions = []string{"can", "coalesce", "compact", "contains", "length", "regex", "regexall", "startswith"}
