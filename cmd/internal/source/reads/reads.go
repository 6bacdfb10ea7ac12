// Package reads tells from the text of a chart which values it may read.
package reads

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scopecheck/cmd/internal/model/manifest"

	helm "helm.sh/helm/v3/pkg/chart"
)

// usage says how much of a value a chart may read.
type usage int

const (
	unread usage = iota
	partlyRead
	whollyRead
)

// Chart tells which values a chart may read. It errs towards yes: only "unread" is certain.
type Chart struct {
	scan func() references
	// subcharts are by the key of their values. A dependency that is absent has nil.
	subcharts map[string]*Chart
}

// references is what the text of a chart says about .Values.
type references struct {
	paths [][]string
	// escaped holds the text if .Values is passed on whole, so that any key that is spelt in it may be read.
	escaped    string
	everything bool
}

// Of examines a chart that is given values. Strings among those can be templates too.
func Of(c *helm.Chart, values map[string]any) *Chart {
	given := templatesIn(values) + templatesIn(c.Values)
	r := &Chart{subcharts: map[string]*Chart{}}
	r.scan = sync.OnceValue(func() references { return scan(c, given) })
	for _, present := range c.Dependencies() {
		r.subcharts[present.Name()] = Of(present, map[string]any{"": given})
	}
	present := maps.Clone(r.subcharts)
	for _, declared := range c.Metadata.Dependencies {
		subchart := present[declared.Name]
		if len(declared.ImportValues) > 0 {
			subchart = nil
		}
		r.subcharts[cmp.Or(declared.Alias, declared.Name)] = subchart
	}
	return r
}

// MayRead reports whether the chart may read any part of a value.
func (r *Chart) MayRead(path []string) bool { return r.use(path) != unread }

// Unread returns the topmost keys of values that none of the charts reads.
func Unread(charts []*Chart, values map[string]any) [][]string {
	return unreadBelow(charts, values, nil)
}

func unreadBelow(charts []*Chart, values map[string]any, path []string) [][]string {
	var keys [][]string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		here, most := append(slices.Clip(path), key), unread
		for _, reader := range charts {
			most = max(most, reader.use(here))
		}
		if most == unread && !strings.Contains(key, "{{") {
			keys = append(keys, here)
		} else if most == partlyRead {
			keys = append(keys, unreadBelow(charts, manifest.Table(values, key), here)...)
		}
	}
	return keys
}

func (r *Chart) use(path []string) usage {
	if r == nil {
		return whollyRead
	}
	most := r.scan().use(path)
	for key, subchart := range r.subcharts {
		switch {
		case most == whollyRead:
		case path[0] == "global":
			most = max(most, subchart.use(path))
		case path[0] == key && len(path) == 1:
			most = max(most, partlyRead)
		case path[0] == key:
			most = max(most, subchart.use(path[1:]))
		}
	}
	return most
}

func (r references) use(path []string) usage {
	if r.everything || strings.Contains(r.escaped, path[0]) {
		return whollyRead
	}
	most := unread
	for _, known := range r.paths {
		shared := min(len(known), len(path))
		if !slices.Equal(known[:shared], path[:shared]) {
			continue
		}
		if len(known) <= len(path) {
			return whollyRead
		}
		most = partlyRead
	}
	return most
}

var (
	valuesUse  = regexp.MustCompile(`\.Values\b((?:\.\w+)*)((?:\s+"[^"]*")*)`)
	quoted     = regexp.MustCompile(`"([^"]*)"`)
	takesAll   = regexp.MustCompile(`\b(range|index|get|pluck|keys|values|omit|to\w*(Yaml|Json|Toml)\w*)\b`)
	definition = regexp.MustCompile(`define\s+("[^"]+")`)
)

func scan(c *helm.Chart, given string) references {
	text := textOf(c) + given
	var found references
	for _, declared := range c.Metadata.Dependencies {
		for condition := range strings.SplitSeq(declared.Condition, ",") {
			found.paths = append(found.paths, strings.Split(strings.TrimSpace(condition), "."))
		}
		for _, tag := range declared.Tags {
			found.paths = append(found.paths, []string{"tags", tag})
		}
	}
	for line := range strings.Lines(text) {
		if !strings.Contains(line, ".Values") {
			continue
		}
		for _, at := range valuesUse.FindAllStringSubmatchIndex(line, -1) {
			path := strings.Split(line[at[2]:at[3]], ".")[1:]
			if strings.HasSuffix(strings.TrimRight(line[:at[0]], "$ "), "index") {
				for _, key := range quoted.FindAllStringSubmatch(line[at[4]:at[5]], -1) {
					path = append(path, key[1])
				}
			}
			if len(path) > 0 && path[0] != "AsMap" {
				found.paths = append(found.paths, path)
				continue
			}
			found.escaped, found.everything = text, found.everything || takesAll.MatchString(line)
		}
	}
	return found
}

// textOf joins what can run against a chart's values: its templates, its files, and the helpers that it borrows.
func textOf(c *helm.Chart) string {
	var text bytes.Buffer
	for _, file := range slices.Concat(c.Templates, c.Files) {
		if bytes.Contains(file.Data, []byte("{{")) && !strings.HasSuffix(file.Name, ".md") {
			text.Write(file.Data)
			text.WriteByte('\n')
		}
	}
	own := text.String()
	for _, subchart := range c.Dependencies() {
		if subchart.Metadata.Type == "library" {
			text.WriteString(textOf(subchart))
			continue
		}
		for _, file := range subchart.Templates {
			if strings.Contains(file.Name, "/_") && slices.ContainsFunc(definition.FindAllSubmatch(file.Data, -1),
				func(match [][]byte) bool { return strings.Contains(own, string(match[1])) }) {
				text.Write(file.Data)
			}
		}
	}
	return text.String()
}

func templatesIn(value any) string {
	if source, _ := value.(string); strings.Contains(source, "{{") {
		return source + "\n"
	}
	var text strings.Builder
	for _, item := range slices.AppendSeq(slices.Clip(manifest.List(value)), maps.Values(manifest.Table(value))) {
		text.WriteString(templatesIn(item))
	}
	return text.String()
}
