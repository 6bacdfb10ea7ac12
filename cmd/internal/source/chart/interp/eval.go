package interp

import (
	"reflect"
	"slices"
	"strings"
	"text/template/parse"
)

// operands are what a command is given: the nodes after its first word, then the value piped in, if any.
type operands struct {
	nodes   []parse.Node
	piped   value
	isPiped bool
}

func (o operands) any() bool { return len(o.nodes) > 0 || o.isPiped }

func (r *run) pipeline(pipe *parse.PipeNode, dot value) value {
	var result value
	if pipe == nil {
		return result
	}
	for i, command := range pipe.Cmds {
		if command.Args[0].Type() == parse.NodeNil {
			r.stop(Broken, "nil is not a command")
		}
		result = r.evaluate(command.Args[0], dot, operands{command.Args[1:], result, i > 0})
		if result.form != addressed {
			result.form = plain
		}
	}
	for _, declared := range pipe.Decl {
		if pipe.IsAssign {
			*r.variable(declared.Ident[0]) = result
		} else {
			r.variables = append(r.variables, variable{declared.Ident[0], result})
		}
	}
	return result
}

func (r *run) evaluate(node parse.Node, dot value, given operands) value {
	switch node := node.(type) {
	case *parse.FieldNode:
		return r.fields(dot, node.Ident, dot, given)
	case *parse.ChainNode:
		return r.fields(r.evaluate(node.Node, dot, operands{}), node.Field, dot, given)
	case *parse.IdentifierNode:
		return r.call(node, dot, given)
	case *parse.VariableNode:
		if len(node.Ident) > 1 {
			return r.fields(*r.variable(node.Ident[0]), node.Ident[1:], dot, given)
		}
	}
	if given.any() {
		r.stop(Broken, "cannot give an argument to %s, which is no function", node)
	}
	return r.term(node, dot)
}

func (r *run) term(node parse.Node, dot value) value {
	switch node := node.(type) {
	case *parse.VariableNode:
		return *r.variable(node.Ident[0])
	case *parse.PipeNode:
		return r.pipeline(node, dot)
	case *parse.DotNode:
		return dot
	case *parse.StringNode:
		return value{v: node.Text}
	case *parse.BoolNode:
		return value{v: node.True}
	case *parse.NumberNode:
		return value{v: r.number(node), form: constant}
	default:
		return value{}
	}
}

// number gives a constant the type that its spelling suggests.
func (r *run) number(node *parse.NumberNode) any {
	isHexadecimal := strings.HasPrefix(strings.ToLower(node.Text), "0x") && !strings.ContainsAny(node.Text, "pP")
	switch {
	case node.IsComplex:
		return node.Complex128
	case node.IsFloat && !isHexadecimal && node.Text[0] != '\'' && strings.ContainsAny(node.Text, ".eEpP"):
		return node.Float64
	case !node.IsInt:
		r.stop(Broken, "%s overflows int", node.Text)
	}
	return int(node.Int64)
}

func (r *run) fields(receiver value, names []string, dot value, given operands) value {
	last := len(names) - 1
	for _, name := range names[:last] {
		receiver = r.field(receiver, name, dot, operands{})
	}
	return r.field(receiver, names[last], dot, given)
}

func (r *run) field(receiver value, name string, dot value, given operands) value {
	if receiver.v == nil {
		missing := r.entry(receiver, nil, name)
		if receiver.form == boxed && !r.isAbsent(receiver.key) {
			r.stop(Broken, "nil pointer evaluating %s", describeField(receiver, name))
		}
		missing.form = plain
		return missing
	}
	if method := methodOf(receiver.v, name); method.IsValid() {
		return r.callMethod(receiver, name, method, dot, given)
	}
	if given.any() {
		r.stop(Broken, "%s is not a method but has arguments", name)
	}
	if table, ok := asTable(receiver.v); ok {
		return r.entry(receiver, table, name)
	}
	return r.reflectedField(receiver, name)
}

func (r *run) isAbsent(key *Key) bool {
	return slices.ContainsFunc(key.Path(), func(name string) bool { return slices.Contains(r.Absent, name) })
}

func methodOf(receiver any, name string) reflect.Value {
	if _, bare := receiver.(map[string]any); bare || name[0] >= 'a' && name[0] <= 'z' {
		return reflect.Value{}
	}
	if _, isTable := asTable(receiver); isTable && (name == "Values" || name == "Release" || name == "Chart") {
		return reflect.Value{}
	}
	return reflect.ValueOf(receiver).MethodByName(name)
}

func (r *run) reflectedField(receiver value, name string) value {
	switch holder := reflect.Indirect(reflect.ValueOf(receiver.v)); holder.Kind() {
	case reflect.Struct:
		if found := holder.FieldByName(name); found.IsValid() && found.CanInterface() {
			return valueOf(found, nil)
		}
	case reflect.Map:
		return mapEntry(holder, reflect.ValueOf(name))
	case reflect.Invalid:
		r.stop(Broken, "nil pointer evaluating %s", describeField(receiver, name))
	default:
	}
	r.entry(receiver, nil, name)
	r.stop(Broken, "cannot evaluate %s in a %T", describeField(receiver, name), receiver.v)
	return value{}
}

func mapEntry(holder, name reflect.Value) value {
	if found := holder.MapIndex(name); found.IsValid() {
		return valueOf(found, nil)
	}
	return valueOf(reflect.Zero(holder.Type().Elem()), nil)
}

func describeField(receiver value, name string) string {
	if receiver.key == nil {
		return "the field " + name
	}
	return "." + strings.Join(receiver.key.Child(name).Path(), ".")
}
