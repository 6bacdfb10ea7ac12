package partial

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

func (s Scope) call(expr *hclsyntax.FunctionCallExpr) (cty.Value, error) {
	name := strings.TrimPrefix(expr.Name, "core::")
	switch {
	case name == "try":
		return s.try(expr.Args)
	case name == "can" && len(expr.Args) == 1:
		return s.can(expr.Args[0]), nil
	}
	args, err := s.evalAll(expr.Args...)
	if err != nil {
		return cty.NilVal, err
	}
	if last := len(args) - 1; expr.ExpandFinal {
		if args[last].IsNull() || !isSequence(args[last].Type()) || !hasKnownOrder(args[last]) {
			return s.Unknown(), nil
		}
		args = append(args[:last:last], args[last].AsValueSlice()...)
	}
	if s.Exhausted() {
		return s.Unknown(), nil
	}
	result, err := s.apply(name, args)
	switch {
	case err != nil && IsKnown(cty.TupleVal(args)):
		return cty.NilVal, err
	case err != nil || !result.IsWhollyKnown():
		return s.Unknown(), nil //nolint:nilerr // The function may have balked at a symbol, so the error may not be real.
	case isOversized(result):
		s.steps += maxSteps
	}
	return result, nil
}

func isOversized(value cty.Value) bool {
	if text, ok := asString(value); ok {
		return len(text) > maxTextBytes
	}
	return !value.IsNull() && value.CanIterateElements() && value.LengthInt() > maxElements
}

// apply calls a function. One that is not listed, such as timestamp or sensitive, gives an unknown.
func (s Scope) apply(name string, args []cty.Value) (cty.Value, error) {
	if result, handled, err := s.applyOwn(name, args); handled {
		return result, err
	}
	builtin, listed := library()[name]
	if !listed {
		return s.Unknown(), nil
	}
	if !IsKnown(cty.TupleVal(args)) && (builtin.carries == nil || !builtin.carries(args)) {
		return s.Unknown(), nil
	}
	return invoke(builtin.Function, args)
}

// applyOwn covers the functions that need the scope, or that can see past an unknown.
func (s Scope) applyOwn(name string, args []cty.Value) (result cty.Value, handled bool, err error) {
	switch {
	case name == "coalesce":
		result, err = s.coalesce(args)
	case name == "nonsensitive" && len(args) == 1:
		result = args[0]
	case name == "file" && len(args) == 1:
		result = s.file(args[0])
	case name == "templatefile" && len(args) == 2:
		result = s.render(s.file(args[0]), args[1])
	case name == "templatestring" && len(args) == 2:
		result = s.render(args[0], args[1])
	default:
		return cty.NilVal, false, nil
	}
	return result, true, err
}

// invoke converts the arguments to the parameters' types, as HCL does, and calls the function.
func invoke(callee function.Function, args []cty.Value) (cty.Value, error) {
	parameters, converted := callee.Params(), slices.Clone(args)
	for i, arg := range args {
		parameter := callee.VarParam()
		if i < len(parameters) {
			parameter = &parameters[i]
		}
		if parameter == nil {
			return cty.NilVal, errors.New("too many arguments")
		}
		var err error
		if converted[i], err = convert.Convert(arg, parameter.Type); err != nil {
			return cty.NilVal, err
		}
	}
	return callee.Call(converted)
}

func (s Scope) try(choices []hclsyntax.Expression) (cty.Value, error) {
	err := errors.New("try needs an argument")
	for _, choice := range choices {
		var value cty.Value
		if value, err = s.Eval(choice); err != nil {
			continue
		}
		if mayYetFail(choice, value) {
			return s.Unknown(), nil
		}
		return value, nil
	}
	return cty.NilVal, err
}

func (s Scope) can(expr hclsyntax.Expression) cty.Value {
	value, err := s.Eval(expr)
	if err == nil && mayYetFail(expr, value) {
		return s.Unknown()
	}
	return cty.BoolVal(err == nil)
}

// mayYetFail reports whether an expression that gave value could fail once the unknowns are known.
// A plain reference that reached a value with a shape has nothing left to fail on.
func mayYetFail(expr hclsyntax.Expression, value cty.Value) bool {
	switch expr.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr:
		return isShapeless(value)
	default:
		return contains(value, openAnything)
	}
}

func (s Scope) coalesce(args []cty.Value) (cty.Value, error) {
	for _, arg := range args {
		if arg.IsNull() || isEmptyText(arg) {
			continue
		}
		if text, ok := asString(arg); ok && !isFilled(arg) && !strings.HasPrefix(text, openObject) {
			return s.Unknown(), nil
		}
		return arg, nil
	}
	return cty.NilVal, errors.New("every argument of coalesce is null or empty")
}

func (s Scope) file(path cty.Value) cty.Value {
	name, ok := asString(path)
	if !ok || HasSymbol(name) || s.ReadFile == nil {
		return s.Unknown()
	}
	text, err := s.ReadFile(name)
	if err != nil {
		return s.Unknown()
	}
	return cty.StringVal(string(text))
}

func (s Scope) render(template, variables cty.Value) cty.Value {
	text, ok := asString(template)
	if !ok || HasSymbol(text) {
		return s.Unknown()
	}
	s.steps += len(text)
	expr, problems := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		return s.Unknown()
	}
	return s.Scope(func(name string) (cty.Value, error) { return s.index(variables, cty.StringVal(name)) }).Value(expr)
}
