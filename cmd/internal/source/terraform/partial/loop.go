package partial

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var errUndecided = errors.New("a filter depends on an unknown value")

type entry struct {
	key   string
	value cty.Value
}

func (s Scope) loop(expr *hclsyntax.ForExpr) (cty.Value, error) {
	collection, err := s.Eval(expr.CollExpr)
	switch {
	case err != nil:
		return cty.NilVal, err
	case IsUnknown(collection):
		return s.Unknown(), nil
	case collection.IsNull() || !collection.CanIterateElements():
		return cty.NilVal, errors.New("for needs a collection")
	case expr.KeyExpr == nil && !hasKnownOrder(collection):
		return s.Unknown(), nil
	}
	entries, err := s.entries(expr, collection)
	switch {
	case errors.Is(err, errUndecided):
		return s.Unknown(), nil
	case err != nil:
		return cty.NilVal, err
	case expr.KeyExpr != nil:
		return table(entries, expr.Group)
	}
	values := make([]cty.Value, len(entries))
	for i, each := range entries {
		values[i] = each.value
	}
	return cty.TupleVal(values), nil
}

// hasKnownOrder is false for a set or a map whose sorting, or even size, depends on an unknown.
func hasKnownOrder(collection cty.Value) bool {
	if collection.Type().IsSetType() {
		return IsKnown(collection)
	}
	return !hasUnknownKey(collection)
}

func (s Scope) entries(expr *hclsyntax.ForExpr, collection cty.Value) ([]entry, error) {
	var entries []entry
	for key, value := range collection.Elements() {
		if s.Exhausted() {
			return nil, errUndecided
		}
		inner := s.With(expr.KeyVar, key).With(expr.ValVar, value)
		if expr.CondExpr != nil {
			switch kept, err := inner.condition(expr.CondExpr); {
			case err != nil:
				return nil, err
			case kept == maybe:
				return nil, errUndecided
			case kept == no:
				continue
			}
		}
		next, err := inner.entry(expr)
		if err != nil {
			return nil, err
		}
		entries = append(entries, next)
	}
	return entries, nil
}

func (s Scope) entry(expr *hclsyntax.ForExpr) (entry, error) {
	value, err := s.Eval(expr.ValExpr)
	if err != nil || expr.KeyExpr == nil {
		return entry{value: value}, err
	}
	key, err := s.Eval(expr.KeyExpr)
	if err != nil {
		return entry{}, err
	}
	name, err := toText(key)
	return entry{name, value}, err
}

func table(entries []entry, grouped bool) (cty.Value, error) {
	groups := map[string][]cty.Value{}
	for _, each := range entries {
		groups[each.key] = append(groups[each.key], each.value)
	}
	attributes := make(map[string]cty.Value, len(groups))
	for key, values := range groups {
		switch {
		case grouped:
			attributes[key] = cty.TupleVal(values)
		case len(values) > 1:
			return cty.NilVal, fmt.Errorf("duplicate key %q", key)
		default:
			attributes[key] = values[0]
		}
	}
	return cty.ObjectVal(attributes), nil
}
