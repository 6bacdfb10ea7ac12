package interp

import (
	"fmt"
	"reflect"
	"text/template/parse"

	"helm.sh/helm/v3/pkg/chartutil"
)

// function is one of the functions that templates call.
type function struct {
	// native is set for a function that takes part in the run. Otherwise plain is an ordinary Go function.
	native func(r *run, args []value) value
	plain  any
	// observe records how plain uses its arguments, and returns the key that its result stands for.
	// Without it, the function is taken to read all of every argument.
	observe func(r *run, args []value) *Key
	// growth bounds the bytes that plain will allocate, where that can far exceed the size of its arguments.
	growth func(args []value) float64
}

func (r *run) call(node *parse.IdentifierNode, dot value, given operands) value {
	r.work(1)
	if node.Ident == "and" || node.Ident == "or" {
		return r.shortCircuit(node.Ident == "or", dot, given)
	}
	base := len(r.arguments)
	args := r.push(dot, given)
	r.at(node)
	result := r.apply(node.Ident, functions()[node.Ident], args)
	if r.TraceLines && result.lines == nil {
		result.lines = linesOf(args)
	}
	r.arguments = r.arguments[:base]
	return result
}

func (r *run) callMethod(receiver value, name string, method reflect.Value, dot value, given operands) value {
	if table, ok := asTable(receiver.v); ok && name == "AsMap" {
		return value{v: table, key: receiver.key}
	}
	called := &function{plain: method.Interface()}
	if served, ok := receiver.v.(chartutil.VersionSet); ok {
		called.observe = func(r *run, args []value) *Key { return r.asksFor(args[0], served) }
	} else {
		r.readWhole(receiver.v)
	}
	base := len(r.arguments)
	result := r.apply(name, called, r.push(dot, given))
	r.arguments = r.arguments[:base]
	return result
}

// push evaluates operands onto the stack of arguments, and returns them.
func (r *run) push(dot value, given operands) []value {
	base := len(r.arguments)
	for _, node := range given.nodes {
		argument := r.evaluate(node, dot, operands{})
		r.arguments = append(r.arguments, argument)
	}
	if given.isPiped {
		r.arguments = append(r.arguments, given.piped)
	}
	return r.arguments[base:]
}

func (r *run) shortCircuit(stopAt bool, dot value, given operands) value {
	if !given.any() {
		r.stop(Broken, "and and or need an argument")
	}
	var last value
	for _, node := range given.nodes {
		if last = r.evaluate(node, dot, operands{}); r.test(last) == stopAt {
			return last
		}
	}
	if given.isPiped {
		return given.piped
	}
	return last
}

func (r *run) apply(name string, called *function, args []value) value {
	if called.native != nil {
		return called.native(r, args)
	}
	var key *Key
	if called.observe != nil && len(args) > 0 {
		key = called.observe(r, args)
	} else {
		r.consume(args)
	}
	if called.growth != nil {
		r.afford(called.growth(args))
	}
	result, ok := callDirectly(called.plain, args)
	if !ok {
		result = r.callReflected(name, reflect.ValueOf(called.plain), args)
	}
	r.charge(result)
	return r.adopt(value{v: result, key: key})
}

// callDirectly spares the most common signatures the cost of reflection.
func callDirectly(called any, args []value) (any, bool) {
	switch called := called.(type) {
	case func(string) string:
		if text, ok := textAt(args, 0); ok && len(args) == 1 {
			return called(text), true
		}
	case func(string, string) string:
		return callWithTwo(called, args)
	case func(string, string) bool:
		return callWithTwo(called, args)
	case func(int, string) string:
		return callWithTwo(called, args)
	case func(...any) string:
		return called(arguments(args)...), true
	case func(string, ...any) string:
		if text, ok := textAt(args, 0); ok {
			return called(text, arguments(args[1:])...), true
		}
	case func(any, ...any) any:
		if len(args) > 0 {
			return called(args[0].argument(), arguments(args[1:])...), true
		}
	}
	return nil, false
}

func callWithTwo[A, R any](called func(A, string) R, args []value) (any, bool) {
	second, ok := textAt(args, 1)
	if !ok || len(args) != 2 {
		return nil, false
	}
	first, ok := args[0].v.(A)
	if !ok {
		return nil, false
	}
	return called(first, second), true
}

func textAt(args []value, i int) (string, bool) {
	if i >= len(args) {
		return "", false
	}
	text, ok := args[i].v.(string)
	return text, ok
}

func arguments(args []value) []any {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg.argument()
	}
	return values
}

func (r *run) callReflected(name string, called reflect.Value, args []value) any {
	signature := called.Type()
	fixed := signature.NumIn()
	if signature.IsVariadic() {
		fixed--
	}
	if len(args) < fixed || len(args) > fixed && !signature.IsVariadic() {
		r.stop(Broken, "wrong number of arguments for %s: want %d, got %d", name, fixed, len(args))
	}
	converted := make([]reflect.Value, len(args))
	for i, arg := range args {
		if i < fixed {
			converted[i] = r.convert(name, arg, signature.In(i))
		} else {
			converted[i] = r.convert(name, arg, signature.In(fixed).Elem())
		}
	}
	results := called.Call(converted)
	if len(results) == 2 && !results[1].IsNil() {
		r.stop(Broken, "error calling %s: %v", name, results[1].Interface())
	}
	return results[0].Interface()
}

func (r *run) convert(name string, arg value, want reflect.Type) reflect.Value {
	got := reflect.ValueOf(arg.argument())
	switch {
	case !got.IsValid():
		if want.Kind() == reflect.Interface || arg.form != boxed && isNillable(want.Kind()) {
			return reflect.Zero(want)
		}
	case got.Type().AssignableTo(want):
		return got
	case arg.form == constant && want.Kind() != reflect.String && got.CanConvert(want):
		return got.Convert(want)
	case got.Kind() == reflect.Pointer && got.Type().Elem().AssignableTo(want):
		return got.Elem()
	}
	r.wrongType(name, arg, want.String())
	return got
}

func isNillable(kind reflect.Kind) bool {
	return kind == reflect.Map || kind == reflect.Slice || kind == reflect.Pointer
}

func (r *run) wrongType(name string, arg value, want string) {
	got := "nil"
	if arg.v != nil {
		got = fmt.Sprintf("%T", arg.v)
	}
	if arg.key != nil {
		r.lastRead = arg.key
	}
	r.stop(Broken, "wrong type of argument for %s: want %s, got %s", name, want, got)
}

func (r *run) expect(name string, args []value, count int) {
	if len(args) != count {
		r.stop(Broken, "wrong number of arguments for %s: want %d, got %d", name, count, len(args))
	}
}

func (r *run) text(name string, arg value) string {
	text, ok := arg.v.(string)
	if !ok {
		r.wrongType(name, arg, "string")
	}
	return text
}
