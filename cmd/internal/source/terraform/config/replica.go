package config

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"

	"scopecheck/cmd/internal/source/terraform/partial"
)

// replicaCost is the share of the evaluator's budget that each instance takes.
const replicaCost = 200

// anyKey ends the address of the one replica that stands for an unknown number of them.
const anyKey = "[*]"

// replica is one of the instances that count or for_each makes of a resource or a module call.
type replica struct {
	owner   *instance
	block   *block
	address string
	certain bool
	scope   partial.Scope
	body    *body
	// child is the module that a call reaches, if it can be read.
	child *instance
}

// expand makes a block's replicas, and returns the value that a reference to the block has.
func (m *instance) expand(declared *block) cty.Value {
	if count, ok := declared.body.Attributes["count"]; ok {
		return m.expandCount(declared, m.scope().Value(count.Expr))
	}
	if each, ok := declared.body.Attributes["for_each"]; ok {
		return m.expandEach(declared, m.scope().Value(each.Expr))
	}
	return m.replicate(declared, "", m.scope(), true)
}

func (m *instance) expandCount(declared *block, count cty.Value) cty.Value {
	scope := func(index cty.Value) partial.Scope {
		return m.scope().With("count", cty.ObjectVal(map[string]cty.Value{"index": index}))
	}
	var total int
	if number, err := convert.Convert(count, cty.Number); err != nil || gocty.FromCtyValue(number, &total) != nil {
		m.replicate(declared, anyKey, scope(m.Unknown()), false)
		return m.Somewhere(m.prefix + declared.id() + anyKey)
	}
	var replicas []cty.Value
	for i := 0; i < total && !m.Exhausted(); i++ {
		replicas = append(replicas, m.replicate(declared, fmt.Sprintf("[%d]", i), scope(cty.NumberIntVal(int64(i))), true))
	}
	return cty.TupleVal(replicas)
}

func (m *instance) expandEach(declared *block, collection cty.Value) cty.Value {
	if collection.IsNull() || !collection.CanIterateElements() {
		m.replicate(declared, anyKey, m.scope().With("each", iterator(m.Unknown(), m.Unknown())), false)
		return m.Somewhere(m.prefix + declared.id() + anyKey)
	}
	replicas := map[string]cty.Value{}
	for key, value := range collection.Elements() {
		if key.Type() != cty.String {
			key = value // a set that reached us as a list
		}
		if key.Type() != cty.String || key.IsNull() {
			key = m.Unknown()
		}
		suffix := fmt.Sprintf("[%q]", partial.Display(key.AsString()))
		replicas[key.AsString()] = m.replicate(declared, suffix, m.scope().With("each", iterator(key, value)), true)
	}
	return cty.ObjectVal(replicas)
}

func iterator(key, value cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
}

func (m *instance) replicate(declared *block, suffix string, scope partial.Scope, certain bool) cty.Value {
	m.Spend(replicaCost)
	made := &replica{owner: m, block: declared, address: m.prefix + declared.id() + suffix, certain: certain && m.certain}
	m.replicas[declared] = append(m.replicas[declared], made)
	self := m.Object(made.attribute)
	made.scope = scope.With("self", self)
	made.body = newBody(declared.body, made.scope)
	if declared.kind != "module" {
		return self
	}
	if parsed := m.called(declared); parsed != nil {
		made.child = newInstance(m.loader, parsed)
		made.child.call, made.child.certain = made, made.certain
		made.child.prefix, made.child.key = made.address+".", strings.TrimPrefix(m.key+"."+declared.name, ".")
	}
	return self
}

func (r *replica) attribute(name string) (cty.Value, error) {
	if r.child != nil {
		output, ok := r.child.blocks["output."+name]
		if !ok {
			return cty.NilVal, fmt.Errorf("%s has no output %s", r.address, name)
		}
		return r.child.value(output), nil
	}
	if r.block.kind != "module" {
		if value := r.body.attribute(name); !value.IsNull() {
			return value, nil
		}
		if text, ok := r.computed(name); ok {
			return cty.StringVal(text), nil
		}
	}
	return r.owner.Attribute(partial.Origin{Address: r.address, Attribute: name}), nil
}

// computed gives the attributes that the AWS provider works out without asking AWS.
func (r *replica) computed(name string) (string, bool) {
	switch r.block.kind + "." + name {
	case PolicyDocumentType + ".json", PolicyDocumentType + ".minified_json":
		return PolicyDocument(r.body.plain()), true
	case "data.aws_service_principal.name":
		service, ok := r.body.plain()["service_name"].(string)
		return service + ".amazonaws.com", ok
	default:
		return "", false
	}
}

func (r *replica) resource() Resource {
	return Resource{
		Address: r.address, Block: r.owner.prefix + r.block.id(), Type: r.block.kind, Certain: r.certain,
		Values: r.body.plain(), Alias: r.alias(),
		File: r.block.place.Filename, Line: r.block.place.Start.Line, Source: r.block.lines,
		After: func() []string { return r.owner.prerequisites(r.block) },
	}
}
