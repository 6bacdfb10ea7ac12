package interp

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"
)

// output is the text that a file or an include writes.
type output struct {
	text strings.Builder
	// origins has an entry for each line while lines are traced: where its first visible character came from.
	origins []Position
	isFile  bool
	headers []Header
}

// Header is the line "metadata:" of an object that a file writes.
type Header struct {
	// Line counts in the output, from 1.
	Line int
	// Source is the template's text from there on.
	Source string
	// Repeats is set inside a range.
	Repeats bool
}

// sourceLine is a line of included text, without its indentation, and where it came from.
type sourceLine struct {
	text   string
	origin Position
}

func (r *run) writeText(node *parse.TextNode) {
	r.afford(float64(len(node.Text)))
	if r.out.isFile {
		r.noteHeaders(node)
	}
	r.out.text.Write(node.Text)
	r.limitText(r.out.text.Len())
	if r.TraceLines {
		start := r.body.position(node)
		r.out.attribute(string(node.Text), func(i int, _ string) Position { return Position{start.File, start.Line + i} })
	}
}

func (r *run) noteHeaders(node *parse.TextNode) {
	header := []byte("\nmetadata:")
	for at := 0; ; at++ {
		found := bytes.Index(node.Text[at:], header)
		if found < 0 {
			return
		}
		at += found
		r.work(r.out.text.Len() / bytesPerStep)
		line := strings.Count(r.out.text.String(), "\n") + bytes.Count(node.Text[:at], header[:1]) + 2
		r.out.headers = append(r.out.headers, Header{line, r.body.text[int(node.Pos)+at:], r.loops > 0})
	}
}

func (r *run) writeValue(node parse.Node, v value) {
	r.consume([]value{v})
	text := format(v.v)
	if r.out.isFile {
		text = strings.ReplaceAll(text, noValue, "")
	}
	r.printed = value{v: text, key: v.key}
	r.afford(float64(len(text)))
	r.out.text.WriteString(text)
	r.limitText(r.out.text.Len())
	if r.TraceLines {
		r.out.attribute(text, originFinder(v.lines, r.body.position(node)))
	}
}

func format(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case nil:
		return noValue
	case fmt.Stringer:
		return v.String()
	}
	if target := reflect.Indirect(reflect.ValueOf(v)); target.IsValid() {
		v = target.Interface()
	}
	return fmt.Sprint(v)
}

func (o *output) attribute(text string, originOf func(i int, line string) Position) {
	for i, line := range strings.Split(text, "\n") {
		if i > 0 || o.origins == nil {
			o.origins = append(o.origins, Position{})
		}
		if current, line := &o.origins[len(o.origins)-1], strings.TrimSpace(line); line != "" && current.Line == 0 {
			*current = originOf(i, line)
		}
	}
}

// originFinder matches written lines, in order, with the included lines that they were made of.
// That sees through indent, trim and tpl. Any other line comes from the action that writes it.
func originFinder(sources *[]sourceLine, action Position) func(int, string) Position {
	next := 0
	return func(_ int, line string) Position {
		if sources == nil {
			return action
		}
		for skipped := range len(*sources) {
			if at := (next + skipped) % len(*sources); (*sources)[at].text == line {
				next = at + 1
				return (*sources)[at].origin
			}
		}
		return action
	}
}

func (o *output) sourceLines() *[]sourceLine {
	if o.origins == nil {
		return nil
	}
	var lines []sourceLine
	for i, line := range strings.Split(o.text.String(), "\n") {
		if o.origins[i].File != "" {
			lines = append(lines, sourceLine{strings.TrimSpace(line), o.origins[i]})
		}
	}
	return &lines
}

func linesOf(args []value) *[]sourceLine {
	const most = 10_000
	var joined *[]sourceLine
	for _, arg := range args {
		switch {
		case arg.lines == nil:
		case joined == nil:
			joined = arg.lines
		case len(*joined) < most:
			joined = new(slices.Concat(*joined, *arg.lines))
		}
	}
	return joined
}
