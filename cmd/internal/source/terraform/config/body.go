package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"scopecheck/cmd/internal/source/terraform/partial"
)

// body is the content of a block in one scope. Each argument is evaluated once, when first asked for.
type body struct {
	syntax *hclsyntax.Body
	scope  partial.Scope
	values map[string]cty.Value
	// nested holds the blocks of each type. A nil entry stands for a dynamic block over an unknown collection.
	nested map[string][]*body
	// label is the kind of a provisioner.
	label string
}

// metaArguments steer Terraform itself, and are no part of a resource's values.
var metaArguments = map[string]bool{
	"count": true, "for_each": true, "depends_on": true, "provider": true, "providers": true, "lifecycle": true, "connection": true,
}

func newBody(syntax *hclsyntax.Body, scope partial.Scope) *body {
	return &body{syntax: syntax, scope: scope, values: map[string]cty.Value{}, nested: map[string][]*body{}}
}

// attribute returns an argument or the nested blocks of that name, or null.
func (b *body) attribute(name string) cty.Value {
	if known, ok := b.values[name]; ok {
		return known
	}
	b.values[name] = b.scope.Unknown() // what a reference in a cycle sees
	if argument, ok := b.syntax.Attributes[name]; ok {
		b.values[name] = b.scope.Value(argument.Expr)
		return b.values[name]
	}
	var objects []cty.Value
	for _, each := range b.blocks(name) {
		if each == nil {
			return b.values[name]
		}
		objects = append(objects, b.scope.Object(each.configured))
	}
	b.values[name] = cty.NullVal(cty.DynamicPseudoType)
	if len(objects) > 0 {
		b.values[name] = cty.TupleVal(objects)
	}
	return b.values[name]
}

// configured is attribute for a reference: the provider may fill in what is not written.
func (b *body) configured(name string) (cty.Value, error) {
	if value := b.attribute(name); !value.IsNull() {
		return value, nil
	}
	return b.scope.Unknown(), nil
}

func (b *body) blocks(kind string) []*body {
	if known, ok := b.nested[kind]; ok {
		return known
	}
	var found []*body
	for _, written := range b.syntax.Blocks {
		switch {
		case blockType(written) != kind:
		case written.Type == "dynamic":
			found = append(found, b.dynamic(written)...)
		default:
			static := newBody(written.Body, b.scope)
			if len(written.Labels) > 0 {
				static.label = written.Labels[0]
			}
			found = append(found, static)
		}
	}
	b.nested[kind] = found
	return found
}

func (b *body) dynamic(written *hclsyntax.Block) []*body {
	over, ok := written.Body.Attributes["for_each"]
	if !ok || len(written.Body.Blocks) != 1 {
		return []*body{nil}
	}
	collection := b.scope.Value(over.Expr)
	if collection.IsNull() || !collection.CanIterateElements() {
		return []*body{nil}
	}
	name := blockType(written)
	if renamed, ok := written.Body.Attributes["iterator"]; ok {
		name = hcl.ExprAsKeyword(renamed.Expr)
	}
	var made []*body
	for key, value := range collection.Elements() {
		b.scope.Spend(replicaCost)
		made = append(made, newBody(written.Body.Blocks[0].Body, b.scope.With(name, iterator(key, value))))
	}
	return made
}

// plain evaluates the whole body. An unknown number of nested blocks is one symbol in their list.
func (b *body) plain() map[string]any {
	values := map[string]any{}
	if b.label != "" {
		values["label"] = b.label
	}
	for name := range b.syntax.Attributes {
		if !metaArguments[name] {
			values[name] = partial.Plain(b.attribute(name))
		}
	}
	for _, written := range b.syntax.Blocks {
		kind := blockType(written)
		if _, done := values[kind]; done || metaArguments[kind] {
			continue
		}
		list := []any{}
		for _, each := range b.blocks(kind) {
			if each == nil {
				list = append(list, partial.Plain(b.scope.Unknown()))
			} else {
				list = append(list, each.plain())
			}
		}
		values[kind] = list
	}
	return values
}
