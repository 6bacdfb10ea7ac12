package chart

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	helm "helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/chart/interp"
)

// chartObject is .Chart in a template.
type chartObject struct {
	helm.Metadata
	IsRoot bool
}

// chartData is .Chart, which Helm 4 makes a mapping by the names of the same fields.
func (c *Chart) chartData(chart *helm.Chart) any {
	if !c.isHelm4() {
		return chartObject{*chart.Metadata, chart.IsRoot()}
	}
	fields := asMappings(reflect.ValueOf(chart.Metadata)).(map[string]any)
	fields["IsRoot"] = chart.IsRoot()
	return fields
}

func asMappings(v reflect.Value) any {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct:
		fields := map[string]any{}
		for field, content := range v.Fields() {
			fields[field.Name] = asMappings(content)
		}
		return fields
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = asMappings(v.Index(i))
		}
		return list
	default:
		return v.Interface()
	}
}

// dataOf builds what the templates of a chart and its subcharts see as their dot.
func (c *Chart) dataOf(chart *helm.Chart, values, release map[string]any, capabilities *chartutil.Capabilities) map[string]any {
	subcharts := map[string]any{}
	for _, subchart := range chart.Dependencies() {
		own, _ := values[subchart.Name()].(map[string]any)
		subcharts[subchart.Name()] = c.dataOf(subchart, own, release, capabilities)
	}
	return map[string]any{
		"Values":       chartutil.Values(values),
		"Chart":        c.chartData(chart),
		"Files":        c.partOf(chart).files,
		"Release":      release,
		"Capabilities": capabilities,
		"Subcharts":    subcharts,
	}
}

func (c *Chart) releaseObject() map[string]any {
	revision := 1
	if c.options.IsUpgrade {
		revision++
	}
	return map[string]any{
		"Name": c.options.ReleaseName, "Namespace": c.options.Namespace,
		"IsInstall": !c.options.IsUpgrade, "IsUpgrade": c.options.IsUpgrade, "Revision": revision, "Service": "Helm",
	}
}

// lookup answers as a cluster that holds Options.Cluster would: one object, a list, or nothing.
func (c *Chart) lookup(question interp.Lookup) map[string]any {
	apiVersion, kind, namespace, name := question.APIVersion, question.Kind, question.Namespace, question.Name
	group, _ := path.Split(apiVersion)
	var items []any
	for _, object := range c.options.Cluster {
		within := manifest.Text(object.Body, "metadata", "namespace")
		if object.Kind() != kind || object.Group() != strings.TrimSuffix(group, "/") ||
			within != "" && namespace != "" && within != namespace {
			continue
		}
		body := withIntegers(interp.Copy(object.Body)).(map[string]any)
		if name != "" && object.Name() == name {
			return body
		}
		items = append(items, body)
	}
	if name != "" || len(items) == 0 {
		return map[string]any{}
	}
	return map[string]any{"apiVersion": apiVersion, "kind": kind + "List", "metadata": map[string]any{}, "items": items}
}

// lookupsOf lists what the templates asked the cluster, once each, as JSON values.
func lookupsOf(outputs []*Output) []release.Lookup {
	var lookups []release.Lookup
	seen := map[interp.Lookup]bool{}
	for _, output := range outputs {
		for _, asked := range output.Trace.Lookups {
			if !seen[asked] {
				seen[asked] = true
				lookups = append(lookups, release.Lookup(asked))
			}
		}
	}
	return lookups
}

// withIntegers gives numbers the types that a Kubernetes client decodes.
func withIntegers(content any) any {
	return convertNumbers(content, func(number json.Number) any {
		if integer, err := number.Int64(); err == nil {
			return integer
		}
		return asFloat(number)
	})
}

// files is .Files in a template.
type files map[string][]byte

// GetBytes returns a file's content, which is empty if there is no such file.
func (f files) GetBytes(name string) []byte { return append([]byte{}, f[name]...) }

// Get returns a file's text.
func (f files) Get(name string) string { return string(f[name]) }

// Lines returns a file's lines.
func (f files) Lines(name string) []string {
	if len(f[name]) == 0 {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(f.Get(name), "\n"), "\n")
}

// Glob returns the files that match a pattern, or all of them if it is not one.
func (f files) Glob(pattern string) files {
	matcher, err := glob.Compile(pattern, '/')
	if err != nil {
		return f
	}
	matching := files{}
	for name, content := range f {
		if matcher.Match(name) {
			matching[name] = content
		}
	}
	return matching
}

// AsConfig writes the files as the data of a ConfigMap.
func (f files) AsConfig() string {
	return f.asData(func(content []byte) string { return string(content) })
}

// AsSecrets writes the files as the data of a Secret.
func (f files) AsSecrets() string { return f.asData(base64.StdEncoding.EncodeToString) }

func (f files) asData(encode func([]byte) string) string {
	data := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		data[path.Base(name)] = encode(f[name])
	}
	return interp.ToYAML(data)
}
