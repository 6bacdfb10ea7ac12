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
	// Aliases may grow a document to this multiple of its text, plus the allowance.
	maxGrowth       = 10
	growthAllowance = 4 << 20
)

var (
	errTooDeep  = fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	errTooLarge = errors.New("its aliases expand beyond the limit")
	errKey      = errors.New("a mapping's key is not text; is this a template that was not rendered?")

	linePattern = regexp.MustCompile(`line (\d+): `)
)

// Decode gives the document as JSON values, with json.Number for numbers, or nil for an empty one.
// Of two equal keys the last wins, as in Helm.
func (d Document) Decode() (any, error) {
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
	if strings.HasPrefix(cause, "invalid map key") {
		cause = errKey.Error()
	} else if strings.HasPrefix(cause, "cannot decode") {
		cause = "a value does not fit its tag"
	}
	line := d.FirstLine()
	if match := linePattern.FindStringSubmatch(cause); match != nil {
		inDocument, _ := strconv.Atoi(match[1])
		line, cause = d.Offset+inDocument, strings.Replace(cause, match[0], "", 1)
	}
	return fmt.Errorf("line %d: broken YAML: %s", line, cause)
}

// converter turns decoded YAML into JSON values, within a budget of bytes.
type converter struct{ budget int }

func (c *converter) convert(raw any, depth int) (any, error) {
	if c.budget--; c.budget < 0 {
		return nil, errTooLarge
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
