// Package partial evaluates HCL expressions of which some inputs are unknown.
//
// HCL's own evaluator gives up on a whole string or document when one part is unknown, and nearly
// every IAM policy has such a part. Here an unknown is a symbol: a marker inside an ordinary string.
// It travels through templates, collections and jsonencode, and still says where it came from.
// An operation whose result would depend on a symbol's value yields a new symbol.
package partial

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Placeholder replaces each symbol in text that leaves the evaluator.
const Placeholder = "<unknown>"

// A symbol is an opening marker, its number and the closing marker. Unicode reserves these
// code points for a program's internal use.
const (
	openAnything = "\ufdd0" // any value, even null
	openText     = "\ufdd1" // a string that is not empty
	openObject   = "\ufdd2" // an object whose attributes are worked out on demand
	closing      = "\ufdd3"
)

var symbolPattern = regexp.MustCompile("[" + openAnything + "-" + openObject + "][0-9]+" + closing)

// Origin is the attribute that a symbol stands for.
type Origin struct {
	Address   string
	Attribute string
}

type symbol struct {
	origin    Origin
	attribute func(name string) (cty.Value, error)
}

// Symbols hands out the symbols of one configuration. The zero value is ready to use.
type Symbols struct {
	all      []symbol
	byOrigin map[Origin]cty.Value
}

// Unknown returns a value of which nothing is known.
func (s *Symbols) Unknown() cty.Value { return s.add(openAnything, symbol{}) }

// Attribute returns the symbol for an attribute that is known only after apply, the same one each time.
func (s *Symbols) Attribute(origin Origin) cty.Value {
	if known, ok := s.byOrigin[origin]; ok {
		return known
	}
	opening := openAnything
	if neverEmpty[origin.Attribute] {
		opening = openText
	}
	if s.byOrigin == nil {
		s.byOrigin = map[Origin]cty.Value{}
	}
	s.byOrigin[origin] = s.add(opening, symbol{origin: origin})
	return s.byOrigin[origin]
}

// neverEmpty lists the attributes that providers always fill with text.
var neverEmpty = map[string]bool{
	"arn": true, "id": true, "name": true, "url": true,
	"account_id": true, "partition": true, "dns_suffix": true, "region": true,
}

// Object returns an object, such as a resource or a module, whose attributes are evaluated when asked for.
func (s *Symbols) Object(attribute func(name string) (cty.Value, error)) cty.Value {
	return s.add(openObject, symbol{attribute: attribute})
}

// Somewhere returns an unknown that lies within a resource, such as one of an unknown number of instances.
func (s *Symbols) Somewhere(address string) cty.Value {
	return s.add(openAnything, symbol{origin: Origin{Address: address}})
}

// Origin says which attribute text stands for, if it is exactly one symbol.
func (s *Symbols) Origin(text string) (Origin, bool) {
	found, ok := s.lookup(text)
	return found.origin, ok && found.origin != Origin{}
}

func (s *Symbols) add(opening string, entry symbol) cty.Value {
	s.all = append(s.all, entry)
	return cty.StringVal(opening + strconv.Itoa(len(s.all)-1) + closing)
}

func (s *Symbols) lookup(text string) (symbol, bool) {
	if !IsSymbol(text) {
		return symbol{}, false
	}
	number, err := strconv.Atoi(text[len(openAnything) : len(text)-len(closing)])
	if err != nil || number >= len(s.all) {
		return symbol{}, false
	}
	return s.all[number], true
}

// HasSymbol reports whether any part of text is unknown.
func HasSymbol(text string) bool { return strings.Contains(text, closing) }

// IsSymbol reports whether text is one symbol and nothing else.
func IsSymbol(text string) bool {
	return strings.HasSuffix(text, closing) && symbolPattern.FindString(text) == text
}

// Replace puts the same replacement in place of each symbol in text.
func Replace(text, replacement string) string {
	if !HasSymbol(text) {
		return text
	}
	return symbolPattern.ReplaceAllLiteralString(text, replacement)
}

// Resolve replaces each symbol in text for whose origin known has a value.
func (s *Symbols) Resolve(text string, known map[Origin]string) string {
	return symbolPattern.ReplaceAllStringFunc(text, func(symbol string) string {
		origin, _ := s.Origin(symbol)
		return cmp.Or(known[origin], symbol)
	})
}

// Display spells each symbol in text as Placeholder.
func Display(text string) string { return Replace(text, Placeholder) }

// IsUnknown reports whether value as a whole is unknown.
func IsUnknown(value cty.Value) bool {
	text, ok := asString(value)
	return ok && IsSymbol(text)
}

// IsKnown reports whether value holds no symbol at any depth.
func IsKnown(value cty.Value) bool { return !contains(value, closing) }

// isShapeless reports whether even the type of value is unknown.
func isShapeless(value cty.Value) bool {
	return IsUnknown(value) && strings.HasPrefix(value.AsString(), openAnything)
}

// isFilled reports whether value is a string that cannot be empty.
func isFilled(value cty.Value) bool {
	text, ok := asString(value)
	return ok && (strings.Contains(text, openText) || Replace(text, "") != "")
}

func contains(value cty.Value, marker string) bool {
	if text, ok := asString(value); ok {
		return strings.Contains(text, marker)
	}
	if value.IsNull() || !value.CanIterateElements() {
		return false
	}
	for key, element := range value.Elements() {
		if contains(key, marker) || contains(element, marker) {
			return true
		}
	}
	return false
}

func hasUnknownKey(value cty.Value) bool {
	if value.IsNull() || !isTable(value.Type()) {
		return false
	}
	for key := range value.Elements() {
		if !IsKnown(key) {
			return true
		}
	}
	return false
}

func isTable(kind cty.Type) bool { return kind.IsObjectType() || kind.IsMapType() }

func isSequence(kind cty.Type) bool {
	return kind.IsTupleType() || kind.IsListType() || kind.IsSetType()
}

func asString(value cty.Value) (string, bool) {
	if value.IsNull() || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}
