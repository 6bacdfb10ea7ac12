package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

// input is a release as the policy reads it, with what decides which parts of the policy it needs.
type input struct {
	term    *ast.Term
	traits  traits
	images  []string
	objects int
}

// converted is what one object's body gives. Renders mostly repeat each other's objects, so it is cached.
type converted struct {
	term   *ast.Term
	images []string
}

func (e *Engine) input(rel release.Release, previous *release.Release) (input, error) {
	context, err := e.context(rel.Context)
	if err != nil {
		return input{}, fmt.Errorf("%s: %w", rel.Path, err)
	}
	in := input{traits: traitsOf(rel, context), objects: len(rel.Objects) + len(rel.Cluster)}
	settings := map[string]any{}
	maps.Copy(settings, rel.Settings)
	if rel.Namespace != "" {
		settings["namespace"] = rel.Namespace
	}
	root, err := toObject(map[string]any{"settings": settings})
	if err != nil {
		return in, fmt.Errorf("%s: %w", rel.Path, err)
	}
	root.Insert(ast.StringTerm("context"), ast.NewTerm(context))
	for key, objects := range map[string][]manifest.Object{"documents": rel.Objects, "cluster": rel.Cluster} {
		documents := make([]*ast.Term, len(objects))
		for i, object := range objects {
			var images []string
			if documents[i], images, err = e.document(object); err != nil {
				return in, fmt.Errorf("%s: %w", object.File, err)
			}
			in.images = append(in.images, images...)
		}
		root.Insert(ast.StringTerm(key), ast.ArrayTerm(documents...))
	}
	if previous != nil {
		before, err := e.input(*previous, nil)
		if err != nil {
			return in, err
		}
		root.Insert(ast.StringTerm("previous"), before.term)
		in.traits[Previous] = true
		in.images = append(in.images, before.images...)
	}
	slices.Sort(in.images)
	in.term, in.images = ast.NewTerm(root), slices.Compact(in.images)
	in.traits.addImages(in.images)
	return in, nil
}

func (e *Engine) document(object manifest.Object) (*ast.Term, []string, error) {
	fields := map[string]any{"path": object.File}
	if object.DefaultNamespace != "" {
		fields["namespace"] = object.DefaultNamespace
	}
	if object.Application != "" {
		fields["application"] = object.Application
	}
	if object.Facts != nil {
		fields["facts"] = object.Facts
	}
	document, err := toObject(fields)
	if err != nil {
		return nil, nil, err
	}
	body, err := e.convert(object)
	if err != nil {
		return nil, nil, err
	}
	document.Insert(ast.StringTerm("contents"), body.term)
	return ast.NewTerm(document), body.images, nil
}

func (e *Engine) convert(object manifest.Object) (*converted, error) {
	if cached, found := e.documents.Load(object.Digest); found {
		return cached.(*converted), nil
	}
	body := withoutSchemas(object)
	value, err := toObject(body)
	if err != nil {
		return nil, err
	}
	result := &converted{term: ast.NewTerm(value), images: imagesIn(body, slices.Clone(operatedImages[object.Kind()]))}
	e.documents.Store(object.Digest, result)
	return result, nil
}

// context converts each context once, since it can hold all that Terraform and source code show.
func (e *Engine) context(context release.Context) (ast.Object, error) {
	text, err := json.Marshal(context)
	if err != nil {
		return nil, err
	}
	if cached, found := e.contexts.Load(string(text)); found {
		return cached.(ast.Object), nil
	}
	value, err := ast.ValueFromReader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	e.contexts.Store(string(text), value)
	return value.(ast.Object), nil
}

func toObject(fields map[string]any) (ast.Object, error) {
	value, err := ast.InterfaceToValue(fields)
	if err != nil {
		return nil, err
	}
	if object, isObject := value.(ast.Object); isObject {
		return object, nil
	}
	return ast.NewObject(), nil
}

// withoutSchemas drops what makes a CRD large; no rule reads it.
func withoutSchemas(object manifest.Object) map[string]any {
	if object.Kind() != "CustomResourceDefinition" || manifest.Table(object.Body, "spec") == nil {
		return object.Body
	}
	body, spec := maps.Clone(object.Body), maps.Clone(manifest.Table(object.Body, "spec"))
	versions := []any{}
	for _, version := range manifest.List(spec, "versions") {
		kept := maps.Clone(manifest.Table(version))
		delete(kept, "schema")
		versions = append(versions, kept)
	}
	delete(spec, "validation")
	body["spec"], spec["versions"] = spec, versions
	return body
}

// operatedImages are those that the policy gives to the pods of custom resources, which need not name one.
var operatedImages = map[string][]string{
	"Prometheus": {"prometheus/prometheus"}, "PrometheusAgent": {"prometheus/prometheus"}, "OpenTelemetryCollector": {"opentelemetry-collector"},
}

func imagesIn(value any, images []string) []string {
	switch parent := value.(type) {
	case map[string]any:
		if image, isText := parent["image"].(string); isText {
			images = append(images, image)
		}
		for _, child := range parent {
			images = imagesIn(child, images)
		}
	case []any:
		for _, child := range parent {
			images = imagesIn(child, images)
		}
	}
	return images
}
