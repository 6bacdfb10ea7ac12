// Package annotate writes a release out with the needs that only the driver can find, so that other hosts see them too.
package annotate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"strings"

	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/query/inspect"
)

// Manifests prints the release's objects as YAML. Needs go on a workload's own metadata and never
// on its pod template, where they would restart the pods.
func Manifests(ctx context.Context, out io.Writer, rel inspect.Release) error {
	added, err := additions(ctx, rel)
	if err != nil {
		return err
	}
	var stream bytes.Buffer
	for i, object := range rel.Objects {
		if err := write(&stream, object, added[i]); err != nil {
			return fmt.Errorf("%s: %w", object.File, err)
		}
	}
	_, err = stream.WriteTo(out)
	return err
}

// additions gives, by the index of a workload among the objects, the needs that only the driver can find.
func additions(ctx context.Context, rel inspect.Release) (map[int][]need.Need, error) {
	var listed []struct {
		Document int         `json:"document"`
		Needs    []need.Need `json:"needs"`
	}
	err := rel.Engine.Query(ctx, rel.Release, "lib.scopecheck.report.portable.additions", &listed)
	added := map[int][]need.Need{}
	for _, addition := range listed {
		added[addition.Document] = addition.Needs
	}
	return added, err
}

func write(stream *bytes.Buffer, object manifest.Object, needs []need.Need) error {
	body := object.Body
	if len(needs) > 0 {
		text, err := extended(manifest.Text(body, "metadata", "annotations", need.Annotation), needs)
		if err != nil {
			return err
		}
		body = with(body, text, "metadata", "annotations", need.Annotation)
	}
	// An Argo CD Application's destination is lost in a stream of plain manifests, unless each object names it.
	if kind, builtIn := kinds.ByKind(object.Group(), object.Kind()); object.DefaultNamespace != "" && (kind.Namespaced || !builtIn) {
		body = with(body, object.Namespace(""), "metadata", "namespace")
	}
	text, err := yaml.Marshal(body)
	stream.WriteString("---\n")
	if object.File != "-" {
		fmt.Fprintf(stream, "# Source: %s\n", strings.Join(strings.Fields(object.File), " "))
	}
	stream.Write(text)
	return err
}

// extended gives an annotation's text with more needs, one to a line.
func extended(declared string, needs []need.Need) (string, error) {
	var entries []any
	if err := yaml.Unmarshal([]byte(declared), &entries); err != nil {
		return "", fmt.Errorf("annotation %s: %w", need.Annotation, err)
	}
	for _, added := range needs {
		entries = append(entries, added)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, entry := range entries {
		text.WriteString("- ")
		if err := encoder.Encode(entry); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

// with gives a copy of a table with a value at a path. Renders share their bodies, which must not change.
func with(table map[string]any, value any, path ...string) map[string]any {
	if len(path) > 1 {
		value = with(manifest.Table(table, path[0]), value, path[1:]...)
	}
	copied := map[string]any{}
	maps.Copy(copied, table)
	copied[path[0]] = value
	return copied
}
