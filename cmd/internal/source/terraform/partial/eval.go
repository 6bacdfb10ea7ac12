package partial

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Limits on the work for one configuration, so that a runaway expression ends.
const (
	maxSteps     = 20_000_000
	maxDepth     = 2_000
	maxTextBytes = 4 << 20
	maxElements  = 100_000
)

// Evaluator holds what all the expressions of one configuration share.
type Evaluator struct {
	Symbols
	// ReadFile serves file and templatefile. When it is nil or fails, their result is unknown.
	ReadFile func(path string) ([]byte, error)

	steps, depth int
}

// Exhausted reports whether a limit was reached, after which every result is unknown.
func (e *Evaluator) Exhausted() bool { return e.steps > maxSteps }

// Spend counts work done outside expressions against the same limit.
func (e *Evaluator) Spend(steps int) { e.steps += steps }

// Scope gives meaning to the names in an expression.
type Scope struct {
	*Evaluator
	resolve func(name string) (cty.Value, error)
	// item is the current element of the innermost splat.
	item cty.Value
}

// Scope returns a scope in which resolve gives the value of a name such as "var".
func (e *Evaluator) Scope(resolve func(name string) (cty.Value, error)) Scope {
	return Scope{Evaluator: e, resolve: resolve}
}

// With returns the scope with one more name.
func (s Scope) With(name string, value cty.Value) Scope {
	outer := s.resolve
	s.resolve = func(asked string) (cty.Value, error) {
		if asked == name {
			return value, nil
		}
		return outer(asked)
	}
	return s
}

// Value evaluates an expression. One that Terraform would refuse is unknown: validation is not our job.
func (s Scope) Value(expr hcl.Expression) cty.Value {
	value, err := s.Eval(expr)
	if err != nil {
		return s.Unknown()
	}
	return value
}

// Eval evaluates an expression. An error is one that try and can would catch.
func (s Scope) Eval(expr hcl.Expression) (cty.Value, error) {
	s.steps++
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > maxDepth {
		s.steps += maxSteps
	}
	if s.Exhausted() {
		return s.Unknown(), nil
	}
	return s.eval(expr)
}

func (s Scope) eval(expr hcl.Expression) (cty.Value, error) {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return expr.Val, nil
	case *hclsyntax.ParenthesesExpr:
		return s.Eval(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.Eval(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.template(expr)
	case *hclsyntax.TemplateJoinExpr:
		return s.templateLoop(expr)
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return s.relative(expr)
	case *hclsyntax.IndexExpr:
		return s.indexed(expr)
	case *hclsyntax.SplatExpr:
		return s.splat(expr)
	case *hclsyntax.AnonSymbolExpr:
		return s.item, nil
	case *hclsyntax.TupleConsExpr:
		elements, err := s.evalAll(expr.Exprs...)
		return cty.TupleVal(elements), err
	case *hclsyntax.ObjectConsExpr:
		return s.object(expr)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(expr.Wrapped); name != "" && !expr.ForceNonLiteral {
			return cty.StringVal(name), nil
		}
		return s.Eval(expr.Wrapped)
	case *hclsyntax.ForExpr:
		return s.loop(expr)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(expr)
	case *hclsyntax.BinaryOpExpr:
		return s.binary(expr)
	case *hclsyntax.UnaryOpExpr:
		return s.operate(expr.Op, expr.Val)
	case *hclsyntax.FunctionCallExpr:
		return s.call(expr)
	default:
		return s.Unknown(), nil
	}
}

func (s Scope) evalAll(exprs ...hclsyntax.Expression) ([]cty.Value, error) {
	values := make([]cty.Value, len(exprs))
	for i, expr := range exprs {
		var err error
		if values[i], err = s.Eval(expr); err != nil {
			return nil, err
		}
		s.steps += weight(values[i].Type(), maxElements)
	}
	return values, nil
}

// weight counts the parts of a type, up to limit. Values share their parts, so a few lines can
// describe one that is too large to walk.
func weight(kind cty.Type, limit int) int {
	total := 1
	add := func(part cty.Type) {
		if total < limit {
			total += weight(part, limit-total)
		}
	}
	switch {
	case kind.IsTupleType():
		for _, part := range kind.TupleElementTypes() {
			add(part)
		}
	case kind.IsObjectType():
		for _, part := range kind.AttributeTypes() {
			add(part)
		}
	}
	if total >= limit {
		return maxSteps
	}
	return total
}

func (s Scope) reference(path hcl.Traversal) (cty.Value, error) {
	root, err := s.resolve(path.RootName())
	if err != nil {
		return cty.NilVal, err
	}
	return s.traverse(root, path[1:])
}

func (s Scope) relative(expr *hclsyntax.RelativeTraversalExpr) (cty.Value, error) {
	source, err := s.Eval(expr.Source)
	if err != nil {
		return cty.NilVal, err
	}
	return s.traverse(source, expr.Traversal)
}

func (s Scope) traverse(value cty.Value, path hcl.Traversal) (cty.Value, error) {
	for _, step := range path {
		var err error
		switch step := step.(type) {
		case hcl.TraverseAttr:
			value, err = s.index(value, cty.StringVal(step.Name))
		case hcl.TraverseIndex:
			value, err = s.index(value, step.Key)
		}
		if err != nil {
			return cty.NilVal, err
		}
	}
	return value, nil
}

func (s Scope) indexed(expr *hclsyntax.IndexExpr) (cty.Value, error) {
	operands, err := s.evalAll(expr.Collection, expr.Key)
	if err != nil {
		return cty.NilVal, err
	}
	return s.index(operands[0], operands[1])
}

func (s Scope) index(collection, key cty.Value) (cty.Value, error) {
	if IsUnknown(collection) {
		object, _ := s.lookup(collection.AsString())
		if name, ok := asString(key); ok && object.attribute != nil && !HasSymbol(name) {
			return object.attribute(name)
		}
		if object.origin.Attribute == "" {
			return s.Somewhere(object.origin.Address), nil
		}
		return s.Unknown(), nil
	}
	element, problems := hcl.Index(collection, key, nil)
	switch {
	case !problems.HasErrors():
		return element, nil
	case !IsKnown(key) || hasUnknownKey(collection):
		return s.Unknown(), nil
	default:
		return cty.NilVal, problems
	}
}

func (s Scope) splat(expr *hclsyntax.SplatExpr) (cty.Value, error) {
	source, err := s.Eval(expr.Source)
	switch {
	case err != nil:
		return cty.NilVal, err
	case isShapeless(source):
		return s.Unknown(), nil
	case source.IsNull():
		return cty.EmptyTupleVal, nil
	case !isSequence(source.Type()):
		source = cty.TupleVal([]cty.Value{source})
	case !hasKnownOrder(source):
		return s.Unknown(), nil
	}
	results := source.AsValueSlice()
	for i := range results {
		s.item = results[i]
		if results[i], err = s.Eval(expr.Each); err != nil {
			return cty.NilVal, err
		}
	}
	return cty.TupleVal(results), nil
}

func (s Scope) object(expr *hclsyntax.ObjectConsExpr) (cty.Value, error) {
	attributes := make(map[string]cty.Value, len(expr.Items))
	for _, item := range expr.Items {
		pair, err := s.evalAll(item.KeyExpr, item.ValueExpr)
		if err != nil {
			return cty.NilVal, err
		}
		key, err := toText(pair[0])
		if err != nil {
			return cty.NilVal, fmt.Errorf("object key: %w", err)
		}
		attributes[key] = pair[1]
	}
	return cty.ObjectVal(attributes), nil
}

var errNull = errors.New("the value is null")
