// Package interp executes Helm templates. It walks the trees of text/template/parse itself, which lets it
// say what a template read and which branches it took, trace output back to its line, stop a runaway
// template, and give the same output on every run.
package interp

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"text/template/parse"
)

// Position is a line of a file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// File is a parsed template file.
type File struct {
	// Helm3Error is set if the file names a function that only Helm 4 has.
	Helm3Error *Error

	name   string
	bodies map[string]*body
}

// body is the top level of a file, or one define.
type body struct {
	root *parse.ListNode
	// file is empty for text given to tpl.
	file, text string
}

func (b *body) position(node parse.Node) Position {
	return Position{b.file, 1 + strings.Count(b.text[:node.Position()], "\n")}
}

// quotedText matches where the parser repeats its input, which under tpl may be a password.
var quotedText = regexp.MustCompile(`(?s)".*"`)

var parseErrorPattern = regexp.MustCompile(`(?s)^template: .*?:(\d+): (.*)`)

// Parse parses the text of a file. Templates know it by name, and users by file.
func Parse(name, file, text string) (*File, error) {
	if strings.Count(text, "{{") > maxActions {
		return nil, &Error{Position: Position{file, 1}, Kind: OverLimit, Message: fmt.Sprintf("the template has more than %d actions", maxActions)}
	}
	ofHelm3, ofHelm4 := functionNames()
	parsed, helm3Error := parseWith(ofHelm3, name, file, text)
	if helm3Error == nil {
		return parsed, nil
	}
	parsed, failure := parseWith(ofHelm4, name, file, text)
	if failure != nil {
		return nil, failure
	}
	helm3Error.Kind, helm3Error.Message = NeedsHelm4, helm3Error.Message+" before Helm 4"
	parsed.Helm3Error = helm3Error
	return parsed, nil
}

func parseWith(functions map[string]any, name, file, text string) (*File, *Error) {
	trees := map[string]*parse.Tree{}
	if _, err := parse.New(name).Parse(text, "", "", trees, functions); err != nil {
		failure := &Error{Position: Position{file, 1}, Message: err.Error()}
		if parts := parseErrorPattern.FindStringSubmatch(err.Error()); parts != nil {
			failure.Line, _ = strconv.Atoi(parts[1])
			failure.Message = parts[2]
		}
		return nil, failure
	}
	parsed := &File{name: name, bodies: make(map[string]*body, len(trees))}
	for defined, tree := range trees {
		parsed.bodies[defined] = &body{root: tree.Root, file: file, text: text}
	}
	return parsed, nil
}

// Set holds the templates that can include each other. It is safe for concurrent use.
type Set struct {
	bodies map[string]*body
	// snippets holds the parsed form of each text that was given to tpl.
	snippets sync.Map
}

// NewSet joins files. Where several define one name, the last that is not empty wins.
func NewSet(files []*File) *Set {
	set := &Set{bodies: map[string]*body{}}
	for _, file := range files {
		for name, defined := range file.bodies {
			if set.bodies[name] == nil || !parse.IsEmptyTree(defined.root) {
				set.bodies[name] = defined
			}
		}
	}
	return set
}

const snippetName = "tpl"

func (s *Set) snippet(text string) (*File, error) {
	if known, ok := s.snippets.Load(text); ok {
		return known.(*File), nil
	}
	parsed, err := Parse(snippetName, "", text)
	if err == nil && len(text) <= maxKeptBytes {
		s.snippets.Store(text, parsed)
	}
	return parsed, err
}

// ErrorKind says why a template stopped.
type ErrorKind int

// The kinds of error.
const (
	// Broken is a fault in the template, or a value that it cannot handle.
	Broken ErrorKind = iota
	// Failed is a call of fail, and Required a call of required on an empty value.
	Failed
	Required
	// Undefined is an include of a template that no file defines.
	Undefined
	// NeedsHelm4 is a function that Helm 3 lacks.
	NeedsHelm4
	// OverLimit is a template that ran too long or grew too large.
	OverLimit
)

// Error is the reason why a template stopped.
type Error struct {
	Position
	Kind    ErrorKind
	Message string
	// Key is the value that required found empty, or else the last one read. It may be nil.
	Key *Key
}

func (e *Error) Error() string { return e.String() + ": " + e.Message }
