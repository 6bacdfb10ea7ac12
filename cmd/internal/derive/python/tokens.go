package python

import (
	"regexp"
	"strings"
)

type tokenKind int

const (
	word tokenKind = iota + 1
	// literal is a string whose value is known, and formatted an f-string with fields.
	literal
	formatted
	symbol
	// end closes a statement.
	end
)

type token struct {
	kind tokenKind
	text string
	line int
	// column is how far its line is indented.
	column int
	scope  *scope
}

// tokens are those of a file or of an expression. Looking past either end is safe.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{kind: end}
	}
	return ts[i]
}

// is reports whether the words and symbols from an index on are the given ones.
func (ts tokens) is(i int, texts ...string) bool {
	for offset, text := range texts {
		if t := ts.at(i + offset); t.text != text || t.kind != word && t.kind != symbol {
			return false
		}
	}
	return true
}

// find gives the index of the first word or symbol with a text, or -1.
func (ts tokens) find(text string) int {
	for i := range ts {
		if ts.is(i, text) {
			return i
		}
	}
	return -1
}

// nesting is 1 for a bracket that opens, and -1 for one that closes.
func (t token) nesting() int {
	switch {
	case t.kind != symbol:
		return 0
	case strings.ContainsAny(t.text, "([{"):
		return 1
	case strings.ContainsAny(t.text, ")]}"):
		return -1
	default:
		return 0
	}
}

// mostFormatDepth bounds how deep f-strings are followed into each other.
const mostFormatDepth = 4

var (
	stringStart = regexp.MustCompile(`^(?i)([rbuft]{0,2})("""|'''|"|')`)
	wordStart   = regexp.MustCompile(`^[\pL\pN_]+`)
	symbolStart = regexp.MustCompile(`^(?s)(?:[=!<>+\-*/%&|^:]=|->|\*\*|.)`)
)

// lexer splits Python into tokens. It drops comments, and keeps of a string its value and the code in its fields.
type lexer struct {
	tokens
	rest                       string
	line, indent, depth, inner int
}

func tokenize(text string) tokens {
	l := lexer{rest: text, line: 1}
	l.run()
	return l.tokens
}

func (l *lexer) run() {
	for l.rest != "" {
		switch first := l.rest[0]; {
		case first == '#':
			comment, _, _ := strings.Cut(l.rest, "\n")
			l.take(len(comment))
		case strings.HasPrefix(l.rest, "\\\n"):
			l.take(2)
		case l.depth == 0 && (first == '\n' || first == ';'):
			l.emit(end, 1)
			if first == '\n' {
				l.indent = len(l.rest) - len(strings.TrimLeft(l.rest, " \t"))
			}
		case first <= ' ':
			l.take(1)
		default:
			l.token()
		}
	}
}

func (l *lexer) token() {
	if start := stringStart.FindStringSubmatch(l.rest[:min(len(l.rest), 5)]); start != nil {
		l.text(strings.ToLower(start[1]), start[2])
	} else if name := wordStart.FindString(l.rest); name != "" {
		l.emit(word, len(name))
	} else {
		l.emit(symbol, len(symbolStart.FindString(l.rest)))
		l.depth = max(0, l.depth+l.tokens[len(l.tokens)-1].nesting())
	}
}

func (l *lexer) emit(kind tokenKind, length int) {
	line := l.line
	l.tokens = append(l.tokens, token{kind: kind, text: l.take(length), line: line, column: l.indent})
}

func (l *lexer) take(length int) string {
	length = min(length, len(l.rest))
	taken := l.rest[:length]
	l.rest, l.line = l.rest[length:], l.line+strings.Count(taken, "\n")
	return taken
}

func (l *lexer) text(prefix, quote string) {
	l.take(len(prefix) + len(quote))
	start, length := l.line, 0
	for length < len(l.rest) && !strings.HasPrefix(l.rest[length:], quote) && (len(quote) == 3 || l.rest[length] != '\n') {
		if l.rest[length] == '\\' {
			length++
		}
		length++
	}
	body := l.take(length)
	if strings.HasPrefix(l.rest, quote) {
		l.take(len(quote))
	}
	l.tokens = append(l.tokens, token{kind: literal, text: body, line: start, column: l.indent})
	if strings.ContainsAny(prefix, "ft") && strings.Contains(body, "{") {
		l.tokens[len(l.tokens)-1].kind = formatted
		l.fields(body, start)
	}
}

// fields adds the code between the braces of an f-string, in braces.
func (l *lexer) fields(body string, line int) {
	if l.inner == mostFormatDepth {
		return
	}
	body = strings.ReplaceAll(body, "{{", "  ")
	for depth, from, i := 0, 0, 0; i < len(body); i++ {
		switch {
		case body[i] == '{':
			if depth++; depth == 1 {
				line, from = line+strings.Count(body[from:i], "\n"), i
			}
		case body[i] == '}' && depth > 0:
			if depth--; depth == 0 {
				field := lexer{rest: strings.ReplaceAll(body[from:i+1], "#", " "), line: line, inner: l.inner + 1}
				if field.run(); field.depth == 0 {
					l.tokens = append(l.tokens, field.tokens...)
				}
			}
		}
	}
}
