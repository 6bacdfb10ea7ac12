package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

var (
	// ambient variables come from the shell, the image or the kubelet, so no pod spec lists them.
	ambient = regexp.MustCompile(`^(\W|HOME|HOSTNAME|PATH|PWD|USER|E?UID|PPID|RANDOM|SECONDS|LINENO|REPLY|OPT(ARG|IND)|` +
		`PIPESTATUS|BASH.*|KUBERNETES_.*|.*_SERVICE_(HOST|PORT).*)$`)
	namesFlags = regexp.MustCompile(`(?i)(^|_)(args?|opts?|options?|flags?|params)($|_)`)
)

// lookup gives a parameter's elements, or nil if it is unset.
func (in *interpreter) lookup(name string) value {
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		return element(in.params, position-1)
	}
	elements, listed := in.variables[name]
	switch {
	case name == "@" || name == "*":
		return in.params
	case name == "#" && !slices.Contains(in.params, UnknownWords):
		return value{strconv.Itoa(len(in.params))}
	case name == "0":
		return value{in.source.File}
	case listed:
		return elements
	case in.openEnded || ambient.MatchString(name):
		return value{unknownFor(name)}
	default:
		return nil
	}
}

func element(elements value, index int) value {
	if i := slices.Index(elements, UnknownWords); i >= 0 && i <= index {
		return value{Unknown}
	}
	if index < 0 || index >= len(elements) {
		return nil
	}
	return value{elements[index]}
}

func unknownFor(name string) string {
	if namesFlags.MatchString(name) {
		return UnknownWords
	}
	return Unknown
}

// elements gives what a parameter holds before any operator applies, or nil if it is unset.
func (in *interpreter) elements(expansion *syntax.ParamExp) value {
	if expansion.Param == nil || expansion.Excl {
		return value{Unknown}
	}
	name, index := expansion.Param.Value, ""
	if word, ok := expansion.Index.(*syntax.Word); ok {
		index = word.Lit()
	}
	elements := in.lookup(name)
	position, err := strconv.Atoi(index)
	switch {
	case name == "@" || index == "@":
		return elements
	case elements == nil:
		return nil
	case name == "*" || index == "*":
		return value{strings.Join(elements, " ")}
	case expansion.Index == nil:
		return value{elements.first()}
	case err == nil && position >= 0:
		return element(elements, position)
	default:
		return value{Unknown}
	}
}

// presence tells whether a parameter is set, for the operators such as ${name:-word} that ask.
func (in *interpreter) presence(expansion *syntax.ParamExp) status {
	elements := in.elements(expansion)
	text := strings.Join(elements, "")
	if text == Unknown || text == UnknownWords {
		return undecided
	}
	return statusOf(len(elements) > 0 && (text != "" || !strings.HasPrefix(expansion.Exp.Op.String(), ":")))
}

// alternative gives the word that stands in for ${name:-word} or ${name:+word}, where that is certain.
func (in *interpreter) alternative(expansion *syntax.ParamExp) *syntax.Word {
	if expansion.Exp == nil {
		return nil
	}
	switch strings.TrimPrefix(expansion.Exp.Op.String(), ":") {
	case "-":
		if in.presence(expansion) == failure {
			return expansion.Exp.Word
		}
	case "+":
		if in.presence(expansion) == success {
			return expansion.Exp.Word
		}
	}
	return nil
}

// parameter expands a parameter for which no alternative stands in.
func (in *interpreter) parameter(expansion *syntax.ParamExp) []string {
	elements := in.elements(expansion)
	if expansion.Length {
		if expansion.Index != nil && Known(strings.Join(elements, "")) {
			return []string{strconv.Itoa(len(elements))}
		}
		return []string{Unknown}
	}
	if expansion.Exp != nil && strings.ContainsAny(expansion.Exp.Op.String(), "-+=") {
		return in.defaulted(expansion, elements)
	}
	if elements == nil {
		elements = in.unset(expansion)
	}
	edited := make([]string, len(elements))
	for i, text := range elements {
		edited[i] = in.edit(expansion, text)
	}
	return edited
}

// unset expands a variable that nothing sets. A script that uses one in a command counts on the image to set it.
func (in *interpreter) unset(expansion *syntax.ParamExp) value {
	name := expansion.Param.Value
	if _, wasUnset := in.variables[name]; name == "@" || expansion.Index != nil {
		return nil
	} else if wasUnset || in.testing || !syntax.ValidName(name) {
		return value{""}
	}
	return value{unknownFor(name)}
}

func (in *interpreter) defaulted(expansion *syntax.ParamExp, elements value) []string {
	operator, presence := expansion.Exp.Op.String(), in.presence(expansion)
	switch {
	case presence == undecided:
		return mergeValues(elements, value{in.text(expansion.Exp.Word)})
	case presence == success && !strings.HasSuffix(operator, "+"):
		return elements
	case strings.HasSuffix(operator, "="):
		assigned := value{in.text(expansion.Exp.Word)}
		in.set(expansion.Param.Value, assigned)
		return assigned
	default:
		return []string{""}
	}
}

// edit applies an operator such as ${name%suffix} or ${name/old/new}.
func (in *interpreter) edit(expansion *syntax.ParamExp, text string) string {
	operator := ""
	if expansion.Exp != nil {
		operator = expansion.Exp.Op.String()
	}
	switch {
	case expansion.Slice == nil && expansion.Repl == nil && (operator == "" || strings.HasSuffix(operator, "?")):
		return text
	case !Known(text) || !in.spend(len(text)):
		return Unknown
	case expansion.Repl != nil:
		return in.replace(expansion.Repl, text)
	case strings.ContainsAny(operator, "#%"):
		return trim(text, operator, in.pattern(expansion.Exp.Word))
	case operator == ",,":
		return strings.ToLower(text)
	case operator == "^^":
		return strings.ToUpper(text)
	default:
		return Unknown
	}
}

func (in *interpreter) replace(replacement *syntax.Replace, text string) string {
	glob, with := in.pattern(replacement.Orig), in.text(replacement.With)
	expression := compile(glob, 0)
	if expression == nil || strings.IndexAny(glob, "#%") == 0 || len(text)*len(with) > textLimit {
		return Unknown
	}
	if replacement.All {
		return expression.ReplaceAllLiteralString(text, with)
	}
	if at := expression.FindStringIndex(text); at != nil {
		return text[:at[0]] + with + text[at[1]:]
	}
	return text
}

// trim removes the shortest (#, %) or longest (##, %%) prefix or suffix that matches a pattern.
func trim(text, operator, glob string) string {
	const longestTrimmed = 1024
	expression := compile(glob, pattern.EntireString)
	if expression == nil || len(text) > longestTrimmed {
		return Unknown
	}
	for step := range len(text) + 1 {
		length := step
		if len(operator) == 2 {
			length = len(text) - step
		}
		removed, kept := text[:length], text[length:]
		if operator[0] == '%' {
			kept, removed = text[:len(text)-length], text[len(text)-length:]
		}
		if expression.MatchString(removed) {
			return kept
		}
	}
	return text
}
