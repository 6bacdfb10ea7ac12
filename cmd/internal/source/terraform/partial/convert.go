package partial

import (
	"encoding/json"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Conform converts a value to a variable's type as far as it is known, and adds the optional
// attributes that it leaves out. A value that does not fit is unknown.
func (s *Symbols) Conform(value cty.Value, kind cty.Type) cty.Value {
	if IsUnknown(value) || kind == cty.DynamicPseudoType {
		return value
	}
	if converted, err := convert.Convert(value, kind); err == nil {
		return converted
	}
	switch {
	case IsKnown(value):
		return s.Unknown()
	case isTable(kind) && isTable(value.Type()):
		return s.conformTable(value.AsValueMap(), kind)
	case kind.IsListType() && isSequence(value.Type()) && hasKnownOrder(value):
		elements := value.AsValueSlice()
		for i, element := range elements {
			elements[i] = s.Conform(element, kind.ElementType())
		}
		return cty.TupleVal(elements)
	default:
		return s.Unknown()
	}
}

func (s *Symbols) conformTable(given map[string]cty.Value, kind cty.Type) cty.Value {
	attributes := map[string]cty.Value{}
	if kind.IsMapType() {
		for name, value := range given {
			attributes[name] = s.Conform(value, kind.ElementType())
		}
		return cty.ObjectVal(attributes)
	}
	for name, attributeKind := range kind.AttributeTypes() {
		attributes[name] = cty.NullVal(attributeKind.WithoutOptionalAttributesDeep())
		if value, ok := given[name]; ok {
			attributes[name] = s.Conform(value, attributeKind)
		}
	}
	return cty.ObjectVal(attributes)
}

// Plain turns a value into JSON values, with json.Number for numbers. Symbols stay in their strings.
func Plain(value cty.Value) any {
	switch kind := value.Type(); {
	case value.IsNull():
		return nil
	case kind == cty.String:
		return value.AsString()
	case kind == cty.Bool:
		return value.True()
	case kind == cty.Number:
		return json.Number(value.AsBigFloat().Text('g', 17))
	case isTable(kind):
		table := make(map[string]any, value.LengthInt())
		for key, element := range value.Elements() {
			table[key.AsString()] = Plain(element)
		}
		return table
	default:
		list := make([]any, 0, value.LengthInt())
		for _, element := range value.Elements() {
			list = append(list, Plain(element))
		}
		return list
	}
}
