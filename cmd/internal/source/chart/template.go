package chart

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart/interp"
)

// How many outputs and documents a template keeps for later renders.
const (
	keptOutputs   = 4
	keptDocuments = 32
)

// Template is a file of templates/ that writes output.
type Template struct {
	// File is the path that a user would open.
	File string

	name, basePath string
	text           []byte
	parsed         *interp.File
	layout         *layout
	// subcharts lead to the template's chart, and key to its data.
	subcharts []string
	key       *interp.Key

	lock sync.Mutex
	// outputs holds the first output, then the latest ones.
	outputs   []*Output
	documents map[string][]manifest.Object
}

// Output is what a template wrote under some values. Renders share it where the template reads the same.
type Output struct {
	Template *Template
	Trace    *interp.Trace
	Objects  []manifest.Object

	text     string
	headers  []interp.Header
	parse    sync.Once
	parseErr error
}

// Name identifies the template within its chart. It differs between the aliases of a subchart.
func (t *Template) Name() string { return t.name }

// Outline tells what the template may write, and where it branches.
func (t *Template) Outline() interp.Outline { return t.layout.set.Outline(t.parsed) }

func (t *Template) parse() (*interp.File, error) { return interp.Parse(t.name, t.File, string(t.text)) }

// enter returns the template's dot.
func (t *Template) enter(top map[string]any) chartutil.Values {
	data := top
	for _, name := range t.subcharts {
		data = manifest.Table(data, "Subcharts", name)
	}
	if data != nil {
		data["Template"] = chartutil.Values{"Name": t.name, "BasePath": t.basePath}
	}
	return data
}

// run executes the template, unless an earlier output still holds. After an error the output has only a trace.
func (t *Template) run(ctx context.Context, render *interp.Render) (*Output, error) {
	data := t.enter(render.Top)
	t.lock.Lock()
	earlier := t.outputs
	t.lock.Unlock()
	for _, output := range earlier {
		if output.Trace.Holds(render.Top) {
			return output, nil
		}
	}
	result, err := render.Execute(ctx, t.parsed, data, t.key)
	output := &Output{Template: t, Trace: result.Trace, text: result.Text, headers: result.Headers}
	if err == nil {
		t.keep(output)
	}
	return output, err
}

func (t *Template) keep(output *Output) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if len(t.outputs) == 0 {
		t.outputs = []*Output{output}
		return
	}
	t.outputs = slices.Concat(t.outputs[:1], []*Output{output}, t.outputs[1:min(len(t.outputs), keptOutputs-1)])
}

// readObjects fills Objects.
func (o *Output) readObjects(options *Options) error {
	o.parse.Do(func() {
		if strings.HasSuffix(o.Template.name, "NOTES.txt") || strings.TrimSpace(o.text) == "" {
			return
		}
		text := trimDocuments(o.text)
		for _, doc := range document.Split(text) {
			objects, err := o.Template.objectsOf(doc.Text, options)
			if err != nil {
				// Only the whole text gives the right line.
				o.Objects, o.parseErr = manifest.Parse(text, o.Template.File)
				return
			}
			o.Objects = append(o.Objects, objects...)
			if len(objects) == 1 {
				o.Objects[len(o.Objects)-1].Maker = o.makerOf(doc)
			}
		}
	})
	return o.parseErr
}

var (
	nameLine      = regexp.MustCompile(`(?m)^ +(generateName|name):.*`)
	namespaceLine = regexp.MustCompile(`(?m)^ +namespace:.*`)
	nextField     = regexp.MustCompile(`\n(\w+:|---)`)
)

// makerOf quotes the template's line for the name of the object in a document. It is empty where
// that line is a helper's, or may name several objects.
func (o *Output) makerOf(doc document.Document) string {
	at, _ := slices.BinarySearchFunc(o.headers, doc.Offset+1, func(header interp.Header, line int) int { return header.Line - line })
	if at == len(o.headers) || o.headers[at].Repeats || o.headers[at].Line > doc.Offset+1+bytes.Count(doc.Text, []byte("\n")) {
		return ""
	}
	metadata := o.headers[at].Source[1:]
	if end := nextField.FindStringIndex(metadata); end != nil {
		metadata = metadata[:end[0]]
	}
	if line := nameLine.FindString(metadata); line != "" {
		return o.Template.name + strings.Join(strings.Fields(line+namespaceLine.FindString(metadata)), "")
	}
	return ""
}

func (t *Template) objectsOf(text []byte, options *Options) ([]manifest.Object, error) {
	text = bytes.TrimLeft(text, "\n")
	t.lock.Lock()
	objects, known := t.documents[string(text)]
	t.lock.Unlock()
	if known {
		return objects, nil
	}
	objects, err := parseObjects(text, t.File, options)
	if err != nil {
		return nil, err
	}
	objects = withoutUnknownHooks(objects)
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.documents == nil || len(t.documents) >= keptDocuments {
		t.documents = map[string][]manifest.Object{}
	}
	t.documents[string(text)] = objects
	return objects, nil
}
