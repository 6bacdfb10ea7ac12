// Package validate reads a YAML file that users write, and holds it to its JSON Schema.
package validate

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/schema"
)

const schemaBase = "embedded:///"

// File is a file that meets its schema.
type File struct {
	Path string
	// Content holds JSON values. A key whose value is null is left out.
	Content map[string]any
	// LineOf finds the line of a path of keys and indexes.
	LineOf func(path ...any) int
}

// Read reads a file and holds it to one of the embedded schemas. Each problem names the file, the line and the cause.
func Read(path string, schemaName string) (File, error) {
	text, err := document.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	value, doc, err := document.DecodeOne(text)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	if value == nil {
		value = map[string]any{}
	}
	file := File{Path: path, LineOf: doc.Lines()}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(embeddedSchemas{})
	// A misspelt key must be seen even where its value is null, so it is looked for before nulls are dropped.
	if err := file.check(compiler, schemaName, value, isUnknownKey); err != nil {
		return file, err
	}
	dropNulls(value)
	file.Content, _ = value.(map[string]any)
	return file, file.check(compiler, schemaName, value, func(*jsonschema.ValidationError) bool { return true })
}

// Errorf gives an error about a place in the file.
func (f File) Errorf(path []any, format string, arguments ...any) error {
	return fmt.Errorf("%s: line %d: %s", f.Path, f.LineOf(path...), fmt.Sprintf(format, arguments...))
}

// embeddedSchemas lets a schema refer to its siblings, and to nothing else.
type embeddedSchemas struct{}

func (embeddedSchemas) Load(url string) (any, error) {
	text, err := schema.Files.ReadFile(strings.TrimPrefix(url, schemaBase))
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(text))
}

func (f File) check(compiler *jsonschema.Compiler, schemaName string, value any, counts func(*jsonschema.ValidationError) bool) error {
	compiled, err := compiler.Compile(schemaBase + schemaName)
	if err != nil {
		return err
	}
	invalid, _ := errors.AsType[*jsonschema.ValidationError](compiled.Validate(value))
	var problems []error
	for _, leaf := range leaves(invalid) {
		if counts(leaf) {
			problems = append(problems, f.describe(leaf, compiler)...)
		}
	}
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return errors.Join(problems...)
}

func (f File) describe(problem *jsonschema.ValidationError, compiler *jsonschema.Compiler) []error {
	var path []any
	for _, step := range problem.InstanceLocation {
		path = append(path, step)
	}
	unknown, hasUnknownKeys := problem.ErrorKind.(*kind.AdditionalProperties)
	if !hasUnknownKeys {
		cause := problem.ErrorKind.LocalizedString(message.NewPrinter(language.English))
		if len(path) > 0 {
			cause = strings.Join(problem.InstanceLocation, ".") + ": " + cause
		}
		return []error{f.Errorf(path, "%s", cause)}
	}
	var known []string
	if parent, err := compiler.Compile(problem.SchemaURL); err == nil {
		known = slices.Sorted(maps.Keys(parent.Properties))
	}
	var problems []error
	for _, key := range unknown.Properties {
		problems = append(problems, f.Errorf(append(path, key), "unknown key %q%s", key, suggest.Hint(key, known)))
	}
	return problems
}

func isUnknownKey(problem *jsonschema.ValidationError) bool {
	_, is := problem.ErrorKind.(*kind.AdditionalProperties)
	return is
}

func leaves(problem *jsonschema.ValidationError) []*jsonschema.ValidationError {
	if problem == nil {
		return nil
	}
	if len(problem.Causes) == 0 {
		return []*jsonschema.ValidationError{problem}
	}
	var found []*jsonschema.ValidationError
	for _, cause := range problem.Causes {
		found = append(found, leaves(cause)...)
	}
	return found
}

// dropNulls keeps nulls in values, where Helm gives them a meaning.
func dropNulls(value any) {
	switch parent := value.(type) {
	case map[string]any:
		for key, child := range parent {
			if child == nil {
				delete(parent, key)
			} else if key != "values" && key != "each" {
				dropNulls(child)
			}
		}
	case []any:
		for _, child := range parent {
			dropNulls(child)
		}
	}
}
