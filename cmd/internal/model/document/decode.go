package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	// Version 2 reads YAML 1.1, as Helm and kubectl do.
	"go.yaml.in/yaml/v2"
)

const (
	maxDepth = 200
	// maxEntries bounds a document's lines, and its commas. Parsing takes some hundred bytes for each.
	maxEntries = 3_000_000
	// Aliases may grow a document to this multiple of its text, plus the allowance.
	maxGrowth       = 10
	growthAllowance = 4 << 20
)

// ErrAliases marks a document that its aliases would make too large, or endless.
var ErrAliases = errors.New("its aliases expand beyond the limit")

var (
	errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	errKey     = errors.New("a mapping's key is not text; is this a template that was not rendered?")

	linePattern = regexp.MustCompile(`line (\d+): `)
)

// Decode gives the document as JSON values, with json.Number for numbers, or nil for an empty one.
// Of two equal keys the last wins, as in Helm.
func (d Document) Decode() (any, error) {
	if max(bytes.Count(d.Text, []byte("\n")), bytes.Count(d.Text, []byte(","))) > maxEntries {
		return nil, fmt.Errorf("line %d: the document has more than the limit of %d lines or entries", d.FirstLine(), maxEntries)
	}
	var raw any
	unmarshal := yaml.Unmarshal
	if startsLikeJSON(d.Text) && json.Valid(d.Text) {
		unmarshal = unmarshalJSON
	}
	if err := unmarshal(d.Text, &raw); err != nil {
		return nil, d.syntaxError(err)
	}
	conversion := converter{budget: maxGrowth*len(d.Text) + growthAllowance}
	value, err := conversion.convert(raw, 0)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", d.FirstLine(), err)
	}
	return value, nil
}

// DecodeOne reads a file that holds one document, such as settings. It refuses a key that is given twice.
func DecodeOne(text []byte) (any, Document, error) {
	text, err := Normalize(text)
	if err != nil {
		return nil, Document{}, err
	}
	var only Document
	var content any
	for _, doc := range Split(text) {
		value, err := doc.Decode()
		switch {
		case err != nil:
			return nil, doc, err
		case value == nil:
			continue
		case content != nil:
			return nil, doc, fmt.Errorf("line %d: a second document; the file must hold one", doc.FirstLine())
		}
		only, content = doc, value
	}
	return content, only, only.repeatedKey()
}

func unmarshalJSON(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// syntaxError counts lines from the start of the stream, and drops quoted content, which may be secret.
func (d Document) syntaxError(err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	switch {
	case strings.HasSuffix(cause, "excessive aliasing"), strings.HasSuffix(cause, "contains itself"):
		return fmt.Errorf("line %d: %w", d.FirstLine(), ErrAliases)
	case strings.HasPrefix(cause, "unknown anchor"):
		alias := "*" + strings.TrimSuffix(strings.TrimPrefix(cause, "unknown anchor '"), "' referenced")
		before, _, _ := bytes.Cut(d.Text, []byte(alias))
		cause = fmt.Sprintf("line %d: a value that starts with * names no anchor; quote it if it is text", 1+bytes.Count(before, []byte("\n")))
	case strings.HasPrefix(cause, "invalid map key"):
		cause = errKey.Error()
	case strings.HasPrefix(cause, "cannot decode"):
		cause = "a value does not fit its tag"
	}
	line := d.FirstLine()
	if match := linePattern.FindStringSubmatch(cause); match != nil {
		inDocument, _ := strconv.Atoi(match[1])
		line, cause = d.Offset+inDocument, strings.Replace(cause, match[0], "", 1)
	}
	return fmt.Errorf("line %d: broken YAML: %s%s", line, cause, d.unseenCause(line))
}

// unseenCause names what an editor does not show, on a line of the stream or on those beside it.
func (d Document) unseenCause(line int) string {
	number := d.Offset
	for text := range bytes.Lines(d.Text) {
		switch number++; {
		case number < line-1 || number > line+1:
		case bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte("\t")):
			return fmt.Sprintf("; line %d is indented with a tab", number)
		case bytes.ContainsRune(text, '\u00a0'):
			return fmt.Sprintf("; line %d has a no-break space", number)
		}
	}
	return ""
}

// converter turns decoded YAML into JSON values, within a budget of bytes.
type converter struct{ budget int }

func (c *converter) convert(raw any, depth int) (any, error) {
	if c.budget--; c.budget < 0 {
		return nil, ErrAliases
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	switch value := raw.(type) {
	case map[any]any:
		return convertTable(c, value, depth)
	case map[string]any:
		return convertTable(c, value, depth)
	case []any:
		return c.convertList(value, depth)
	case string:
		c.budget -= len(value)
		return value, nil
	case int, int64, uint64:
		return json.Number(fmt.Sprint(value)), nil
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			return fmt.Sprint(value), nil
		}
		return json.Number(strconv.FormatFloat(value, 'f', -1, 64)), nil
	default:
		return value, nil
	}
}

func (c *converter) convertList(items []any, depth int) (any, error) {
	list := make([]any, len(items))
	for i, item := range items {
		var err error
		if list[i], err = c.convert(item, depth+1); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func convertTable[Key comparable](c *converter, entries map[Key]any, depth int) (any, error) {
	table := make(map[string]any, len(entries))
	for key, item := range entries {
		name, isText := any(key).(string)
		if !isText {
			name = fmt.Sprint(key)
		}
		c.budget -= len(name)
		var err error
		if table[name], err = c.convert(item, depth+1); err != nil {
			return nil, err
		}
	}
	return table, nil
}
