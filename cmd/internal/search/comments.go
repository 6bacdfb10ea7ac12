package search

import (
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/source/chart"
)

// comments finds what a values file shows only in its comments. It goes by lines, as their writers do.
type comments struct {
	lines []string
	// keys maps each key's path to its lines.
	keys map[string]keyLines
}

// keyLines are a key's own line, and the end of its block, which takes in the comments before the next key.
type keyLines struct{ at, end int }

var (
	keyLine     = regexp.MustCompile(`^( *)["']?([\w./-]+)["']?:(\s|$)`)
	commentMark = regexp.MustCompile(`^( *)#+`)
)

func readComments(text []byte) *comments {
	c := &comments{lines: strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n"), keys: map[string]keyLines{}}
	var path chart.Path
	var indents []int
	for i, line := range c.lines {
		parts := keyLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		for len(indents) > 0 && indents[len(indents)-1] >= len(parts[1]) {
			c.keys[path.String()] = keyLines{c.keys[path.String()].at, i}
			path, indents = path[:len(path)-1], indents[:len(indents)-1]
		}
		path, indents = append(path, parts[2]), append(indents, len(parts[1]))
		c.keys[path.String()] = keyLines{i, len(c.lines)}
	}
	return c
}

// complete adds the examples and remarks for a path.
func (c *comments) complete(found *hints, path chart.Path) {
	name := path[len(path)-1]
	block, isWritten := c.keys[path.String()]
	from := block.at
	if isWritten {
		for from > 0 && commentMark.MatchString(c.lines[from-1]) {
			from--
		}
		found.remarks += strings.Join(c.lines[from:block.at+1], "\n")
		found.addExample(c.exampleBelow(block))
	} else {
		block = c.nearestBlock(path)
		from = block.at
	}
	for i := from; i < block.end; i++ {
		if line, isComment := uncomment(c.lines[i]); isComment && strings.HasPrefix(strings.TrimSpace(line), name+":") {
			found.addExample(c.exampleAt(i, name))
		}
	}
}

func (c *comments) nearestBlock(path chart.Path) keyLines {
	for length := len(path) - 1; length > 0; length-- {
		if block, ok := c.keys[path[:length].String()]; ok {
			return block
		}
	}
	return keyLines{0, len(c.lines)}
}

// uncomment blanks a comment's mark, so that the text keeps its column.
func uncomment(line string) (string, bool) {
	if !strings.HasPrefix(strings.TrimLeft(line, " "), "#") {
		return line, false
	}
	mark := commentMark.FindString(line)
	return strings.Repeat(" ", len(mark)) + line[len(mark):], true
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// exampleAt reads the commented key at a line, with what is indented below it.
func (c *comments) exampleAt(at int, name string) any {
	first, _ := uncomment(c.lines[at])
	example := []string{first}
	for _, line := range c.lines[at+1:] {
		line, isComment := uncomment(line)
		isItem := indentOf(line) == indentOf(first) && strings.HasPrefix(strings.TrimSpace(line), "- ")
		if !isComment || indentOf(line) <= indentOf(first) && !isItem {
			break
		}
		example = append(example, line)
	}
	values, _ := chart.ParseValues([]byte(strings.Join(example, "\n")))
	return values[name]
}

var (
	itemLine  = regexp.MustCompile(`^ *- +\S`)
	entryLine = regexp.MustCompile(`^ *["']?[a-z][\w./-]*["']?:( +\S+)? *$`)
)

// exampleBelow reads the commented items in a key's block, or else the commented entries right below the key.
func (c *comments) exampleBelow(block keyLines) any {
	lines := c.lines[block.at+1 : block.end]
	start := entryLine
	if slices.ContainsFunc(lines, func(line string) bool { return isCommented(line, itemLine) }) && !isCommented(lines[0], entryLine) {
		start = itemLine
	} else if len(lines) == 0 || !isCommented(lines[0], entryLine) {
		return nil
	}
	example, indent := []string{"example:"}, -1
	for _, line := range lines {
		text, isComment := uncomment(line)
		if indent < 0 && isCommented(line, start) {
			indent = indentOf(text)
		}
		if strings.TrimSpace(line) == "" && indent >= 0 {
			break
		}
		if isComment && indent >= 0 && (indentOf(text) > indent || indentOf(text) == indent && start.MatchString(text)) {
			example = append(example, text)
		}
	}
	values, _ := chart.ParseValues([]byte(strings.Join(example, "\n")))
	return values["example"]
}

func isCommented(line string, pattern *regexp.Regexp) bool {
	text, isComment := uncomment(line)
	return isComment && pattern.MatchString(text)
}

func (h *hints) addExample(example any) {
	kind, examples := "", []any{example}
	switch example := example.(type) {
	case bool:
		kind = "boolean"
	case []any:
		kind, examples = "array", slices.DeleteFunc(example, isProse)
	case map[string]any:
		kind = "object"
	case string, float64:
		kind, examples = "string", slices.DeleteFunc(examples, isProse)
	}
	if kind != "" && len(examples) > 0 {
		h.examples = appendNew(h.examples, examples...)
		if h.kind == "" {
			h.kind = kind
		}
	}
}

// isProse tells a sentence or a <placeholder> from a value. An element with fields of its own counts too:
// it mostly names things that the user must bring.
func isProse(example any) bool {
	switch example := example.(type) {
	case string:
		return example == "" || strings.ContainsAny(example, " <")
	case bool, float64:
		return false
	default:
		return true
	}
}
