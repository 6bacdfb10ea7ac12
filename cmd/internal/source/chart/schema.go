package chart

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	helm "helm.sh/helm/v3/pkg/chart"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

const (
	schemaFile = "values.schema.json"
	schemaRoot = "file:///"
)

// schema is a chart's values.schema.json. It is read and compiled once, when first needed.
type schema struct {
	file     string
	parsed   func() (any, error)
	compiled func() (*jsonschema.Schema, error)
}

func newSchema(owner *part, text []byte) *schema {
	s := &schema{file: owner.shown(schemaFile)}
	s.parsed = sync.OnceValues(func() (any, error) {
		if text == nil {
			return nil, nil
		}
		return jsonschema.UnmarshalJSON(bytes.NewReader(asUTF8(text)))
	})
	s.compiled = sync.OnceValues(func() (*jsonschema.Schema, error) {
		content, err := s.parsed()
		if content == nil || err != nil {
			return nil, err
		}
		compiler := jsonschema.NewCompiler()
		compiler.UseLoader(confinedLoader{owner.files, content})
		compiled, err := compiler.Compile(schemaRoot + schemaFile)
		// Helm would download the document that holds this part, so the schema may well be valid.
		if absent, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); ok && isDownloaded(absent.URL, content) {
			return nil, nil
		}
		return compiled, err
	})
	return s
}

func isDownloaded(url string, main any) bool {
	address, _, _ := strings.Cut(url, "#")
	return strings.HasPrefix(address, "http") && address != manifest.Text(main, "$id")
}

func (s *schema) document() any {
	content, _ := s.parsed()
	return content
}

// confinedLoader follows a $ref to the chart's own files. Any other target accepts every value.
type confinedLoader struct {
	files files
	main  any
}

func (l confinedLoader) Load(url string) (any, error) {
	name, isLocal := strings.CutPrefix(url, schemaRoot)
	if isLocal && name == schemaFile {
		return l.main, nil
	}
	if text, ok := l.files[name]; ok && isLocal {
		return jsonschema.UnmarshalJSON(bytes.NewReader(text))
	}
	return true, nil
}

// validate checks the values of a chart, which lie at a path among all values, and those of its subcharts.
// A schema that is itself invalid is reported, and the run goes on without it.
func (c *Chart) validate(chart *helm.Chart, values map[string]any, at Path, run *execution) error {
	schema := c.partOf(chart).schema
	if compiled, err := schema.compiled(); err != nil {
		run.unread = append(run.unread, release.Unread{File: schema.file, HidesNothing: true, Cause: fmt.Sprintf(
			"not a valid schema, so Helm refuses the chart: %s; mend it, or pass --allow-partial to check the rest",
			strings.Join(strings.Fields(err.Error()), " "))})
	} else if compiled != nil {
		if misfit, ok := errors.AsType[*jsonschema.ValidationError](compiled.Validate(values)); ok {
			return refusalOf(misfit, schema.file, values, at)
		}
	}
	for _, subchart := range chart.Dependencies() {
		own, _ := values[subchart.Name()].(map[string]any)
		if err := c.validate(subchart, own, append(slices.Clip(at), subchart.Name()), run); err != nil {
			return err
		}
	}
	return nil
}

func refusalOf(misfit *jsonschema.ValidationError, file string, values map[string]any, at Path) *RefusalError {
	const mostReasons = 10
	refusal := &RefusalError{Place: file}
	var reasons []string
	for _, leaf := range leavesOf(misfit) {
		path := slices.Concat(at, leaf.InstanceLocation)
		reasons = append(reasons, strings.TrimPrefix(path.String()+": "+describeMisfit(leaf.ErrorKind), ": "))
		if required, ok := leaf.ErrorKind.(*kind.Required); ok {
			refusal.Missing = append(refusal.Missing, pathsBelow(path, required.Missing)...)
		} else if len(path) > 0 && Path(leaf.InstanceLocation).In(values) == "" {
			refusal.Missing = append(refusal.Missing, path)
		}
	}
	slices.Sort(reasons)
	reasons = slices.Compact(reasons)
	refusal.Reason = "the values do not fit the schema: " + strings.Join(reasons[:min(len(reasons), mostReasons)], "; ")
	slices.SortFunc(refusal.Missing, slices.Compare)
	refusal.Missing = slices.CompactFunc(refusal.Missing, Path.Equal)
	return refusal
}

func leavesOf(misfit *jsonschema.ValidationError) []*jsonschema.ValidationError {
	if len(misfit.Causes) == 0 {
		return []*jsonschema.ValidationError{misfit}
	}
	var leaves []*jsonschema.ValidationError
	for _, cause := range misfit.Causes {
		leaves = append(leaves, leavesOf(cause)...)
	}
	return leaves
}

// describeMisfit never quotes the value, which may be a secret.
func describeMisfit(misfit jsonschema.ErrorKind) string {
	switch misfit := misfit.(type) {
	case *kind.Pattern:
		return "does not match the pattern " + misfit.Want
	case *kind.Format:
		return "is not a valid " + misfit.Want
	case *kind.AdditionalProperties:
		slices.Sort(misfit.Properties)
	}
	return misfit.LocalizedString(message.NewPrinter(language.English))
}

func pathsBelow(parent Path, names []string) []Path {
	paths := make([]Path, len(names))
	for i, name := range names {
		paths[i] = append(slices.Clip(parent), name)
	}
	return paths
}
