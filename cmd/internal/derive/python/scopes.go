package python

import (
	"regexp"
	"slices"
	"strings"
)

// project is what the files of a program define for each other.
type project struct {
	modules []*module
	// functions counts the definitions of each name.
	functions map[string]int
	// constants holds what the files bind each upper-case name to at their top.
	constants map[string][]tokens
	// mentions holds every use of each name.
	mentions map[string][]mention
}

type mention struct {
	*module
	index int
}

// module is one file.
type module struct {
	file string
	tokens
	// attributes holds what is assigned to each attribute, of whichever object.
	attributes map[string][]tokens
	// classes holds, for a name or function that gives a client, its class.
	classes       map[string]string
	importsClient bool
	project       *project
}

// scope is a function, or the top of a file.
type scope struct {
	*module
	outer  *scope
	indent int
	// bindings holds each expression that a name is given, and nil for a binding that shows none.
	bindings map[string][]tokens
	// shared marks the names that are declared global or nonlocal.
	shared map[string]bool

	function    string
	parameters  []tokens
	isDecorated bool
}

func newScope(m *module, outer *scope, indent int) *scope {
	return &scope{module: m, outer: outer, indent: indent, bindings: map[string][]tokens{}, shared: map[string]bool{}}
}

func (p *project) add(file, text string) {
	m := &module{file: file, tokens: tokenize(text), attributes: map[string][]tokens{}, classes: map[string]string{}, project: p}
	p.modules = append(p.modules, m)
	top := newScope(m, nil, -1)
	current, previous := top, tokens(nil)
	for from, i := 0, 0; i <= len(m.tokens); i++ {
		if m.at(i).kind != end {
			continue
		}
		if statement := m.tokens[from:i]; len(statement) > 0 {
			current, previous = current.enter(statement, previous), statement
			current.read(statement, from)
		}
		from = i + 1
	}
	for name, values := range top.bindings {
		if name == strings.ToUpper(name) {
			p.constants[name] = append(p.constants[name], values...)
		}
	}
}

// enter gives the scope of a statement, which is a new one for a def.
func (s *scope) enter(statement, previous tokens) *scope {
	for statement[0].column <= s.indent {
		s = s.outer
	}
	name := 1
	if statement.is(0, "async") {
		name++
	}
	if !statement.is(name-1, "def") {
		return s
	}
	inner := newScope(s.module, s, statement[0].column)
	inner.function, inner.isDecorated = statement.at(name).text, previous.is(0, "@") && !previous.is(1, "staticmethod")
	s.project.functions[inner.function]++
	for i := name + 2; statement.is(i-1, "(") || statement.is(i-1, ","); {
		parameter := statement.expressionAt(i)
		inner.parameters = append(inner.parameters, parameter)
		s.noteClass(parameter.at(0).text, parameter)
		i += len(parameter) + 1
	}
	if arrow := statement.find("->"); arrow >= 0 {
		s.noteClass(inner.function, statement[arrow:])
	}
	return inner
}

// read notes what a statement, which starts at an index of the file, binds and mentions.
func (s *scope) read(statement tokens, from int) {
	if statement.is(0, "import") || statement.is(0, "from") {
		s.importsClient = s.importsClient || statement.find("kubernetes") >= 0 || statement.find("kubernetes_asyncio") >= 0
		return
	}
	depth := 0
	for i, t := range statement {
		statement[i].scope = s
		if t.kind == word && !statement.is(i-1, "def") {
			s.project.mentions[t.text] = append(s.project.mentions[t.text], mention{s.module, from + i})
		}
		switch depth += t.nesting(); {
		case statement.is(0, "global"), statement.is(0, "nonlocal"):
			s.shared[t.text] = s.outer != nil
		case statement.is(i, "for"), statement.is(i, "lambda"):
			for j := i + 1; j < len(statement) && !statement.is(j, "in") && !statement.is(j, ":"); j++ {
				s.bind(statement, j, nil)
			}
		case statement.is(i, "as"):
			s.bind(statement, i+1, statement[:i])
		case depth == 0 && statement.is(i, "="):
			s.readAssignment(statement[:i], statement[i+1:])
		case statement.is(i, ":="), statement.is(i, "+="), statement.is(i, "%="):
			s.bind(statement, i-1, nil)
		}
	}
}

var compound = []string{"if", "elif", "else", "try", "except", "with", "for", "def"}

func (s *scope) readAssignment(targets, value tokens) {
	last := len(targets) - 1
	if colon := targets.find(":"); colon > 0 && !slices.Contains(compound, targets[0].text) {
		last = colon - 1
	}
	if targets[:last+1].find(",") >= 0 && !targets.is(last, "]") {
		for i := range targets {
			s.bind(targets, i, nil)
		}
		return
	}
	s.bind(targets, last, value)
	s.noteClass(targets.at(last).text, slices.Concat(targets, value))
}

// bind records a value for the name or attribute at an index.
func (s *scope) bind(ts tokens, i int, value tokens) {
	name := ts.at(i)
	for s.shared[name.text] {
		s = s.outer
	}
	switch {
	case name.kind != word:
	case ts.is(i-1, "."):
		s.attributes[name.text] = append(s.attributes[name.text], value)
	default:
		s.bindings[name.text] = append(s.bindings[name.text], value)
	}
}

var apiClass = regexp.MustCompile(`^(?:[A-Z][A-Za-z]*V\d+(?:(?:alpha|beta)\d+)?|CustomObjects)Api$`)

func (m *module) noteClass(name string, ts tokens) {
	for i, t := range ts {
		// What a client's method returns is no client.
		if t.kind == word && apiClass.MatchString(t.text) && !ts.is(i+len(ts.bracketsAt(i+1))+1, ".") {
			m.classes[name] = t.text
		}
	}
}

// classBefore gives the class of the client whose expression ends before an index, or "".
func (m *module) classBefore(i int) string {
	if m.is(i-1, ")") {
		i = m.opening(i - 1)
	}
	name := m.at(i - 1)
	if apiClass.MatchString(name.text) {
		return name.text
	}
	// One name may hold another client in each function.
	if value := resolve(tokens{name}); !m.is(i-2, ".") {
		if at := slices.IndexFunc(value, func(t token) bool { return apiClass.MatchString(t.text) }); at >= 0 && m.classes[name.text] != "" {
			return value[at].text
		}
	}
	return m.classes[name.text]
}
