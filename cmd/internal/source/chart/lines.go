package chart

import (
	"context"
	"sync"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/chart/interp"
)

// lineTracer finds where the lines of one render came from. It renders again when first asked,
// since only reported findings need it.
type lineTracer struct {
	origins func() map[*Template][]interp.Position
}

func (c *Chart) newLineTracer(values map[string]any) *lineTracer {
	return &lineTracer{sync.OnceValue(func() map[*Template][]interp.Position {
		layout, render, err := c.prepare(values)
		if err != nil {
			return nil
		}
		ctx, cancel := context.WithTimeout(context.Background(), maxRenderTime)
		defer cancel()
		render.TraceLines = true
		origins := map[*Template][]interp.Position{}
		for _, template := range layout.templates {
			// A template that stops has no lines, and its objects fall back on its first.
			result, _ := render.Execute(ctx, template.parsed, template.enter(render.Top), template.key)
			origins[template] = result.Lines
		}
		return origins
	})}
}

func (t *lineTracer) of(template *Template) []interp.Position { return t.origins()[template] }

// finder makes the LineFinder of one of an output's objects.
func (t *lineTracer) finder(output *Output, index int) manifest.LineFinder {
	return func(path ...any) (string, int) {
		line := 1
		objects, _ := manifest.Parse(trimDocuments(output.text), output.Template.File)
		if objects = withoutUnknownHooks(objects); index < len(objects) {
			_, line = objects[index].Lines(path...)
		}
		origin := originOf(t.of(output.Template), line, output.Template.File)
		return origin.File, origin.Line
	}
}

// originOf returns the origin of a line of output, or of the nearest line before it that has one.
func originOf(origins []interp.Position, line int, file string) interp.Position {
	for i := min(line, len(origins)) - 1; i >= 0; i-- {
		if origins[i].File != "" {
			return origins[i]
		}
	}
	return interp.Position{File: file, Line: 1}
}
