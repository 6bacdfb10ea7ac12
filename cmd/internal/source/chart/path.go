package chart

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/source/chart/interp"
)

// Path leads to one of the top chart's values.
type Path []string

// PathOf returns the path of the value that a template read, or nil if it read something else.
func PathOf(key *interp.Key) Path {
	var subcharts Path
	names := key.Path()
	for len(names) > 2 && names[0] == "Subcharts" {
		subcharts, names = append(subcharts, names[1]), names[2:]
	}
	switch {
	case len(names) < 2 || names[0] != "Values":
		return nil
	case names[1] == globalKey:
		return names[1:]
	default:
		return append(subcharts, names[1:]...)
	}
}

// ParsePath reads a path as --set does.
func ParsePath(text string) Path {
	path, escaped := Path{""}, false
	for _, letter := range text {
		switch {
		case !escaped && letter == '.':
			path = append(path, "")
		case escaped || letter != '\\':
			path[len(path)-1] += string(letter)
		}
		escaped = !escaped && letter == '\\'
	}
	return path
}

var setEscapes = strings.NewReplacer(`\`, `\\`, ".", `\.`, ",", `\,`, "=", `\=`, "[", `\[`)

// String writes the path as --set reads it.
func (p Path) String() string {
	names := make([]string, len(p))
	for i, name := range p {
		names[i] = setEscapes.Replace(name)
	}
	return strings.Join(names, ".")
}

// Equal reports whether two paths lead to the same value.
func (p Path) Equal(other Path) bool { return slices.Equal(p, other) }

// Contains reports whether other is the path itself or lies below it.
func (p Path) Contains(other Path) bool { return len(p) <= len(other) && p.Equal(other[:len(p)]) }

// In returns the value at the path, or nil.
func (p Path) In(values map[string]any) any {
	var found any = values
	for _, name := range p {
		table, _ := found.(map[string]any)
		found = table[name]
	}
	return found
}

// Holding returns values that hold nothing but one value at the path.
func (p Path) Holding(value any) map[string]any {
	for _, name := range slices.Backward(p[1:]) {
		value = map[string]any{name: value}
	}
	return map[string]any{p[0]: value}
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// ShellWord quotes text, where it must be, to be one word in a POSIX shell.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
