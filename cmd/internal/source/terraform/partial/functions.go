package partial

import (
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"sigs.k8s.io/yaml"
)

// This file holds the functions that Terraform defines itself, or differently from go-cty.

// define makes a function whose result type follows from its value. go-cty turns a panic, as from
// a null or an argument of the wrong kind, into an error.
func define(parameters []cty.Type, body func(args []cty.Value) (cty.Value, error)) function.Function {
	spec := function.Spec{
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return body(args) },
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true},
	}
	for _, kind := range parameters {
		spec.Params = append(spec.Params, function.Parameter{Type: kind, AllowDynamicType: true})
	}
	return function.New(&spec)
}

var anyValue = []cty.Type{cty.DynamicPseudoType}

func textFunction(change func(string) (string, error)) function.Function {
	return define([]cty.Type{cty.String}, func(args []cty.Value) (cty.Value, error) {
		text, err := change(args[0].AsString())
		return cty.StringVal(text), err
	})
}

func textTest(holds func(text, part string) bool) function.Function {
	return define([]cty.Type{cty.String, cty.String}, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(holds(args[0].AsString(), args[1].AsString())), nil
	})
}

// quantifier makes anytrue, which one true element decides, or alltrue, which one that is not decides.
func quantifier(decisive bool) function.Function {
	return define([]cty.Type{cty.List(cty.Bool)}, func(args []cty.Value) (cty.Value, error) {
		decided := slices.ContainsFunc(args[0].AsValueSlice(), func(element cty.Value) bool {
			return element.RawEquals(cty.True) == decisive
		})
		return cty.BoolVal(decided == decisive), nil
	})
}

var length = define(anyValue, func(args []cty.Value) (cty.Value, error) {
	if args[0].Type() == cty.String {
		return stdlib.Strlen(args[0])
	}
	return cty.NumberIntVal(int64(args[0].LengthInt())), nil
})

var lookup = define([]cty.Type{cty.DynamicPseudoType, cty.String}, func(args []cty.Value) (cty.Value, error) {
	if !isTable(args[0].Type()) {
		return cty.NilVal, errors.New("lookup needs a map")
	}
	if found, ok := args[0].AsValueMap()[args[1].AsString()]; ok {
		return found, nil
	}
	if len(args) < 3 {
		return cty.NilVal, errors.New("lookup found no such key")
	}
	return args[2], nil
})

var one = define(anyValue, func(args []cty.Value) (cty.Value, error) {
	switch elements := args[0].AsValueSlice(); len(elements) {
	case 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case 1:
		return elements[0], nil
	default:
		return cty.NilVal, errors.New("one needs at most one element")
	}
})

var position = define([]cty.Type{cty.DynamicPseudoType, cty.DynamicPseudoType}, func(args []cty.Value) (cty.Value, error) {
	found := slices.IndexFunc(args[0].AsValueSlice(), func(element cty.Value) bool { return element.Equals(args[1]).True() })
	if found < 0 {
		return cty.NilVal, errors.New("index found no such element")
	}
	return cty.NumberIntVal(int64(found)), nil
})

var sum = define([]cty.Type{cty.List(cty.Number)}, func(args []cty.Value) (cty.Value, error) {
	if args[0].LengthInt() == 0 {
		return cty.NilVal, errors.New("sum needs an element")
	}
	total := cty.Zero
	for _, term := range args[0].AsValueSlice() {
		total = total.Add(term)
	}
	return total, nil
})

var replace = define([]cty.Type{cty.String, cty.String, cty.String}, func(args []cty.Value) (cty.Value, error) {
	sought := args[1].AsString()
	if len(sought) > 1 && strings.HasPrefix(sought, "/") && strings.HasSuffix(sought, "/") {
		return stdlib.RegexReplace(args[0], cty.StringVal(sought[1:len(sought)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
})

var yamlDecode = define([]cty.Type{cty.String}, func(args []cty.Value) (cty.Value, error) {
	text, err := yaml.YAMLToJSON([]byte(args[0].AsString()))
	if err != nil {
		return cty.NilVal, err
	}
	return stdlib.JSONDecode(cty.StringVal(string(text)))
})
