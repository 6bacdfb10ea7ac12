package partial

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// truth is the outcome of a condition.
type truth int

const (
	maybe truth = iota
	yes
	no
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (s Scope) fromTruth(outcome truth) cty.Value {
	if outcome == maybe {
		return s.Unknown()
	}
	return cty.BoolVal(outcome == yes)
}

func (s Scope) condition(expr hcl.Expression) (truth, error) {
	value, err := s.Eval(expr)
	switch {
	case err != nil:
		return maybe, err
	case value.IsNull():
		return maybe, errNull
	case !IsKnown(value):
		return maybe, nil
	}
	if value, err = convert.Convert(value, cty.Bool); err != nil {
		return maybe, err
	}
	return truthOf(value.True()), nil
}

func (s Scope) conditional(expr *hclsyntax.ConditionalExpr) (cty.Value, error) {
	outcome, err := s.condition(expr.Condition)
	switch {
	case err != nil:
		return cty.NilVal, err
	case outcome == yes:
		return s.Eval(expr.TrueResult)
	case outcome == no:
		return s.Eval(expr.FalseResult)
	}
	if either := s.Value(expr.TrueResult); either.RawEquals(s.Value(expr.FalseResult)) {
		return either, nil
	}
	return s.Unknown(), nil
}

func (s Scope) binary(expr *hclsyntax.BinaryOpExpr) (cty.Value, error) {
	switch expr.Op {
	case hclsyntax.OpLogicalAnd:
		return s.logical(expr, no)
	case hclsyntax.OpLogicalOr:
		return s.logical(expr, yes)
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		operands, err := s.evalAll(expr.LHS, expr.RHS)
		if err != nil {
			return cty.NilVal, err
		}
		outcome := equal(operands[0], operands[1])
		if outcome != maybe && expr.Op == hclsyntax.OpNotEqual {
			outcome = truthOf(outcome == no)
		}
		return s.fromTruth(outcome), nil
	default:
		return s.operate(expr.Op, expr.LHS, expr.RHS)
	}
}

// logical evaluates && or ||, which one decisive operand settles whatever the other is.
func (s Scope) logical(expr *hclsyntax.BinaryOpExpr, decisive truth) (cty.Value, error) {
	left, err := s.condition(expr.LHS)
	if err != nil || left == decisive {
		return s.fromTruth(left), err
	}
	right, err := s.condition(expr.RHS)
	if left == maybe && right != decisive {
		return s.Unknown(), nil
	}
	return s.fromTruth(right), err
}

func (s Scope) operate(operation *hclsyntax.Operation, exprs ...hclsyntax.Expression) (cty.Value, error) {
	operands, err := s.evalAll(exprs...)
	if err != nil {
		return cty.NilVal, err
	}
	if !IsKnown(cty.TupleVal(operands)) {
		return s.Unknown(), nil
	}
	return invoke(operation.Impl, operands)
}

func equal(a, b cty.Value) truth {
	switch {
	case isShapeless(a) || isShapeless(b):
		return maybe
	case a.IsNull() || b.IsNull():
		return truthOf(a.IsNull() && b.IsNull())
	case isEmptyText(a) && isFilled(b), isEmptyText(b) && isFilled(a):
		return no
	case !IsKnown(a) || !IsKnown(b):
		return maybe
	case a.CanIterateElements() && b.CanIterateElements() && !a.Type().Equals(b.Type()):
		// Terraform tells a list from a tuple, and this evaluator does not always keep track.
		return maybe
	default:
		return truthOf(a.Equals(b).True())
	}
}

func isEmptyText(value cty.Value) bool { return value.RawEquals(cty.StringVal("")) }

func (s Scope) template(expr *hclsyntax.TemplateExpr) (cty.Value, error) {
	parts, err := s.evalAll(expr.Parts...)
	if err != nil {
		return cty.NilVal, err
	}
	return s.concatenate(parts)
}

func (s Scope) templateLoop(expr *hclsyntax.TemplateJoinExpr) (cty.Value, error) {
	parts, err := s.Eval(expr.Tuple)
	if err != nil || IsUnknown(parts) {
		return parts, err
	}
	return s.concatenate(parts.AsValueSlice())
}

func (s Scope) concatenate(parts []cty.Value) (cty.Value, error) {
	var joined strings.Builder
	for _, part := range parts {
		text, err := toText(part)
		if err != nil {
			return cty.NilVal, err
		}
		if joined.WriteString(text); joined.Len() > maxTextBytes {
			s.steps += maxSteps
			return s.Unknown(), nil
		}
	}
	return cty.StringVal(joined.String()), nil
}

func toText(value cty.Value) (string, error) {
	if value.IsNull() {
		return "", errNull
	}
	text, err := convert.Convert(value, cty.String)
	if err != nil {
		return "", err
	}
	return text.AsString(), nil
}
