package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
)

// maxProblems is the number of bad documents after which a stream is given up.
const maxProblems = 1000

// ErrNotAnObject marks a document that is valid YAML but has neither kind nor apiVersion.
var ErrNotAnObject = errors.New("not a Kubernetes object")

// Parse reads a stream of YAML documents or JSON values, and opens Lists.
// Beside an error, which joins one for each bad document, it returns the objects that it could read.
func Parse(text []byte, file string) ([]Object, error) { return parse(text, file, false) }

// ParseSaved is Parse for a file that a person wrote. Two objects with no "---" between them are an error,
// where Parse does as Helm does and keeps the second.
func ParseSaved(text []byte, file string) ([]Object, error) { return parse(text, file, true) }

func parse(text []byte, file string, wantsSeparators bool) ([]Object, error) {
	text, err := document.Normalize(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	stream := collector{file: file}
	for _, doc := range document.Split(withoutHelmChatter(text)) {
		if len(stream.problems) >= maxProblems {
			stream.refuse(doc.FirstLine(), fmt.Errorf("not read from here on, after %d bad documents", len(stream.problems)))
			break
		}
		value, err := doc.Decode()
		if err != nil {
			stream.problems = append(stream.problems, fmt.Errorf("%s: %w", file, err))
			continue
		}
		if wantsSeparators && hasTwice(doc, "kind:") && hasTwice(doc, "metadata:") {
			stream.refuse(doc.FirstLine(), errors.New(`a second object follows this one with no "---" between them, and replaces it`))
		}
		stream.add(value, doc.FirstLine(), doc.Lines())
	}
	return stream.objects, errors.Join(stream.problems...)
}

func hasTwice(doc document.Document, topKey string) bool {
	count := bytes.Count(doc.Text, []byte("\n"+topKey))
	return count > 1 || count == 1 && bytes.HasPrefix(doc.Text, []byte(topKey))
}

type collector struct {
	file     string
	objects  []Object
	problems []error
}

func (c *collector) refuse(line int, cause error) {
	c.problems = append(c.problems, fmt.Errorf("%s: line %d: %w", c.file, line, cause))
}

func (c *collector) add(value any, line int, lineOf func(path ...any) int) {
	body, _ := value.(map[string]any)
	items, isArray := value.([]any)
	_, hasItems := body["items"]
	switch {
	case value == nil || body != nil && len(body) == 0:
	case isArray:
		for i, item := range items {
			c.add(item, line, below(lineOf, i))
		}
	case hasItems && strings.HasSuffix(Text(body, "kind"), "List"):
		if _, isList := body["items"].([]any); !isList && body["items"] != nil {
			c.refuse(lineOf("items"), errors.New("items is not a list"))
		}
		for i, item := range List(body, "items") {
			c.add(withListsType(item, body), line, below(lineOf, "items", i))
		}
	default:
		c.addObject(body, line, lineOf)
	}
}

func (c *collector) addObject(body map[string]any, line int, lineOf func(path ...any) int) {
	if err := checkType(body); err != nil {
		c.refuse(lineOf(), err)
		return
	}
	object, err := New(body, c.file)
	if err != nil {
		c.problems = append(c.problems, err)
		return
	}
	file := c.file
	object.Line = line
	object.Lines = func(path ...any) (string, int) { return file, lineOf(path...) }
	c.objects = append(c.objects, object)
}

func checkType(body map[string]any) error {
	kind, _ := body["kind"].(string)
	apiVersion, _ := body["apiVersion"].(string)
	switch {
	case kind == "" && apiVersion == "":
		return fmt.Errorf("%w: it has no kind and no apiVersion", ErrNotAnObject)
	case kind == "":
		return errors.New("the object has no kind")
	case apiVersion == "":
		return fmt.Errorf("the %s has no apiVersion", kind)
	default:
		return nil
	}
}

// withListsType completes an item of a typed list, such as a RoleList, which the API server sends without its type.
func withListsType(item any, list map[string]any) any {
	body, isTable := item.(map[string]any)
	if kind := strings.TrimSuffix(Text(list, "kind"), "List"); isTable && kind != "" && body["kind"] == nil {
		body["kind"], body["apiVersion"] = kind, list["apiVersion"]
	}
	return item
}

func below(lineOf func(path ...any) int, prefix ...any) func(path ...any) int {
	return func(path ...any) int { return lineOf(slices.Concat(prefix, path)...) }
}
