package python

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// module is one file, and what its names stand for. Names have no scopes here: one that is bound
// in two ways anywhere in the file is unknown.
type module struct {
	file string
	tokens
	// bindings holds each expression that a name or attribute is given, and nil for a binding that shows none.
	bindings map[string][]tokens
	// classes holds, for a name or function that gives a client, its class.
	classes       map[string]string
	importsClient bool
	project       *project
}

// project is what the files of a program define for each other.
type project struct {
	functions map[string]bool
	// constants holds the modules that bind each upper-case name.
	constants map[string][]*module
}

var apiClass = regexp.MustCompile(`^(?:[A-Z][A-Za-z]*V\d+(?:(?:alpha|beta)\d+)?|CustomObjects)Api$`)

func (p *project) parse(file, text string) *module {
	m := &module{file: file, tokens: tokenize(text), bindings: map[string][]tokens{}, classes: map[string]string{}, project: p}
	for from, i := 0, 0; i <= len(m.tokens); i++ {
		if m.at(i).kind == end {
			m.readStatement(m.tokens[from:i])
			from = i + 1
		}
	}
	for name := range m.bindings {
		if name == strings.ToUpper(name) {
			p.constants[name] = append(p.constants[name], m)
		}
	}
	return m
}

func (m *module) readStatement(statement tokens) {
	if statement.is(0, "import") || statement.is(0, "from") {
		m.importsClient = m.importsClient || slices.ContainsFunc(statement, func(t token) bool {
			return t.text == "kubernetes" || t.text == "kubernetes_asyncio"
		})
		return
	}
	depth := 0
	for i, t := range statement {
		switch depth += t.nesting(); {
		case statement.is(i, "def"):
			m.project.functions[statement.at(i+1).text] = true
			m.readParameters(statement, i+1)
		case statement.is(i, "for"), statement.is(i, "lambda"):
			for j := i + 1; j < len(statement) && !statement.is(j, "in") && !statement.is(j, ":"); j++ {
				m.bind(statement, j, nil)
			}
		case statement.is(i, "as"):
			m.bind(statement, i+1, nil)
		case t.kind == symbol && depth == 0 && t.text == "=":
			m.readAssignment(statement[:i], statement[i+1:])
		case t.kind == symbol && slices.Contains([]string{":=", "+=", "%="}, t.text):
			m.bind(statement, i-1, nil)
		}
	}
}

func (m *module) readParameters(statement tokens, name int) {
	for i := name + 2; statement.is(i-1, "(") || statement.is(i-1, ","); {
		parameter := statement.expressionAt(i)
		m.bind(parameter, 0, nil)
		m.noteClass(parameter.at(0).text, parameter)
		i += len(parameter) + 1
	}
	if arrow := slices.IndexFunc(statement, func(t token) bool { return t.text == "->" }); arrow >= 0 {
		m.noteClass(statement.at(name).text, statement[arrow:])
	}
}

func (m *module) readAssignment(targets, value tokens) {
	last := len(targets) - 1
	isCompound := slices.ContainsFunc([]string{"if", "elif", "else", "try", "except", "with", "for"}, func(keyword string) bool { return targets.is(0, keyword) })
	if colon := slices.IndexFunc(targets, func(t token) bool { return t.text == ":" }); colon > 0 && !isCompound {
		last = colon - 1
	}
	if slices.ContainsFunc(targets[:last+1], func(t token) bool { return t.text == "," }) {
		for i := range targets {
			m.bind(targets, i, nil)
		}
		return
	}
	m.bind(targets, last, value)
	m.noteClass(targets.at(last).text, slices.Concat(targets, value))
}

// bind records a value for the name at an index. An attribute is kept under its name after a dot.
func (m *module) bind(ts tokens, i int, value tokens) {
	if name := ts.at(i); name.kind == word {
		if ts.is(i-1, ".") {
			name.text = "." + name.text
		}
		m.bindings[name.text] = append(m.bindings[name.text], value)
	}
}

func (m *module) noteClass(name string, ts tokens) {
	if i := slices.IndexFunc(ts, func(t token) bool { return apiClass.MatchString(t.text) }); i >= 0 {
		m.classes[name] = ts[i].text
	}
}

// classBefore gives the class of the client whose expression ends before an index, or "".
func (m *module) classBefore(i int) string {
	if m.is(i-1, ")") {
		i = m.opening(i - 1)
	}
	if name := m.at(i - 1).text; apiClass.MatchString(name) {
		return name
	}
	return m.classes[m.at(i-1).text]
}

// mostHops bounds how many names are followed to a value.
const mostHops = 8

// resolve follows a name that is bound once to its expression.
func (m *module) resolve(expression tokens) tokens {
	for range mostHops {
		name := expression.at(len(expression) - 1)
		isAttribute := len(expression) == 3 && expression.is(1, ".")
		if name.kind != word || len(expression) != 1 && !isAttribute {
			break
		}
		values := m.bindings[name.text]
		if isAttribute {
			if values = m.bindings["."+name.text]; !expression.is(0, "self") && len(values) > 0 {
				break
			}
		}
		if holders := m.project.constants[name.text]; values == nil && len(holders) == 1 {
			m, values = holders[0], holders[0].bindings[name.text]
		}
		if len(values) != 1 || values[0] == nil {
			break
		}
		expression = values[0]
	}
	return expression
}

// constant gives the value of an expression that is always the same string.
func (m *module) constant(expression tokens) (string, bool) {
	expression = m.resolve(expression)
	return expression.at(0).text, len(expression) == 1 && expression[0].kind == literal
}

// place gives the namespace that an expression stands for.
func (m *module) place(expression tokens) evidence.Place {
	if namespace, known := m.constant(expression); known && namespace != "" {
		return evidence.In(namespace)
	}
	var spelt strings.Builder
	for _, t := range m.resolve(expression) {
		spelt.WriteString(t.text)
	}
	if read := outsideRead.FindStringSubmatch(spelt.String()); read != nil &&
		(evidence.IsOwnNamespaceVariable(read[1]) || read[1] == evidence.OwnNamespaceFile) {
		return evidence.OwnNamespace
	}
	return evidence.AnyNamespace
}

// outsideRead matches an expression, without its quotes, that starts by reading a variable or a file.
var outsideRead = regexp.MustCompile(`^(?:os\.|pathlib\.)?(?:environ\[|environ\.get\(|getenv\(|open\(|Path\()([^,)\]]+)`)
