package python

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// mostHops bounds how many names are followed to a value.
const mostHops = 6

// resolve follows a name or attribute to its expression, as long as that is always the same.
func resolve(expression tokens) tokens { return resolveWithin(expression, mostHops) }

func resolveWithin(expression tokens, hops int) tokens {
	values := valuesOf(expression)
	if hops == 0 || len(values) == 0 || len(values) > mostHops {
		return expression
	}
	var common tokens
	for _, value := range values {
		if value = resolveWithin(value, hops-1); value == nil || common != nil && value.spelling() != common.spelling() {
			return expression
		}
		common = value
	}
	return common
}

// valuesOf gives all that a name or attribute is ever given. A nil value is unknown.
func valuesOf(expression tokens) []tokens {
	name := expression.at(len(expression) - 1)
	isAttribute := len(expression) == 3 && expression.is(1, ".")
	if name.kind != word || name.scope == nil || len(expression) != 1 && !isAttribute {
		return nil
	}
	if isAttribute && expression.is(0, "self") && name.scope.attributes[name.text] != nil {
		return name.scope.attributes[name.text]
	}
	for s := name.scope; s != nil && !isAttribute; s = s.outer {
		if values := slices.Concat(s.bindings[name.text], s.passedFor(name.text)); len(values) > 0 {
			return values
		}
	}
	return name.scope.project.constants[name.text]
}

// passedFor gives what the callers of a function pass for one of its parameters.
func (s *scope) passedFor(name string) []tokens {
	position := slices.IndexFunc(s.parameters, func(parameter tokens) bool { return parameter.is(0, name) })
	if position < 0 {
		return nil
	}
	unknown, calls := []tokens{nil}, s.project.mentions[s.function]
	if s.isDecorated || s.project.functions[s.function] > 1 || len(calls) == 0 {
		return unknown
	}
	var preset tokens
	if equals := s.parameters[position].find("="); equals >= 0 {
		preset = s.parameters[position][equals+1:]
	}
	if s.parameters[0].is(0, "self") {
		position--
	}
	var values []tokens
	for _, call := range calls {
		given := call.argumentsFrom(call.index + 2)
		value := given.get(position, name)
		if !call.is(call.index+1, "(") || value == nil && given.spread {
			return unknown
		} else if value == nil {
			value = preset
		}
		values = append(values, value)
	}
	return values
}

// constant gives the value of an expression that is always the same string.
func constant(expression tokens) (string, bool) {
	expression = resolve(expression)
	return expression.at(0).text, len(expression) == 1 && expression[0].kind == literal
}

// outsideRead matches an expression that starts by reading a variable or a file.
var outsideRead = regexp.MustCompile(`^(?:with)?(?:os\.|pathlib\.)?(?:environ\[|environ\.get\(|getenv\(|open\(|Path\()"([^"]+)"`)

// place gives the namespace that an expression stands for.
func place(expression tokens) evidence.Place {
	if namespace, known := constant(expression); known && namespace != "" {
		return evidence.In(namespace)
	}
	if expression = resolve(expression); expression.is(1, ".", "read") {
		expression = resolve(expression[:1])
	}
	if read := outsideRead.FindStringSubmatch(expression.spelling()); read != nil &&
		(evidence.IsOwnNamespaceVariable(read[1]) || read[1] == evidence.OwnNamespaceFile) {
		return evidence.OwnNamespace
	}
	return evidence.AnyNamespace
}

// objectName gives the name that an expression stands for.
func objectName(expression tokens) string {
	if name, known := constant(expression); known && name != "" {
		return name
	}
	return evidence.UnknownName
}

// spelling gives an expression without its spaces, and with every string in double quotes.
func (ts tokens) spelling() string {
	var text strings.Builder
	for _, t := range ts {
		if t.kind == literal {
			t.text = `"` + t.text + `"`
		}
		text.WriteString(t.text)
	}
	return text.String()
}
