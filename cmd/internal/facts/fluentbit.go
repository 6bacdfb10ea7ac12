package facts

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var fluentBitOpening = regexp.MustCompile(
	`(?i)^(\[(service|input|filter|output|parser|multiline_parser|custom|plugins)\]$|@(include|set)\s)`)

// isFluentBit tells Fluent Bit's classic format from TOML and INI, which assign with "=", and from Fluentd's tags.
func isFluentBit(text string) bool {
	opened := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if !opened && !fluentBitOpening.MatchString(line) {
			return false
		}
		opened = true
		if line[0] != '[' && line[0] != '@' {
			key, value := splitEntry(line)
			return !strings.ContainsAny(key, "=<") && !strings.HasPrefix(value, "=")
		}
	}
	return opened
}

// fluentBitReader collects the sections of a file and of those that it includes.
type fluentBitReader struct {
	files     map[string]file
	folder    string
	read      map[string]bool
	variables []string
	sections  []any
	missing   []any
}

// readFluentBit gives {"sections": [...]}, and under "missing" the included files that are not mounted.
func readFluentBit(name string, files map[string]file) map[string]any {
	reader := fluentBitReader{files: files, folder: path.Dir(name), read: map[string]bool{}, sections: []any{}}
	reader.readFile(name)

	variables := strings.NewReplacer(reader.variables...)
	for _, section := range reader.sections {
		entries := section.(map[string]any)["entries"].(map[string]any)
		for key, value := range entries {
			entries[key] = variables.Replace(value.(string))
		}
	}
	data := map[string]any{"sections": reader.sections}
	if reader.missing != nil {
		data["missing"] = reader.missing
	}
	return data
}

func (r *fluentBitReader) readFile(name string) {
	if r.read[name] {
		return
	}
	r.read[name] = true
	entries := map[string]any{}
	for line := range strings.Lines(r.files[name].text) {
		line = strings.TrimSpace(line)
		key, value := splitEntry(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			entries = map[string]any{}
			r.sections = append(r.sections, map[string]any{"section": strings.ToLower(strings.Trim(line, "[] ")), "entries": entries})
		case key == "@include":
			r.include(strings.NewReplacer(r.variables...).Replace(value))
		case key == "@set":
			variable, text, _ := strings.Cut(value, "=")
			// The replacer prefers its first pair, and Fluent Bit the last assignment.
			r.variables = slices.Insert(r.variables, 0, "${"+strings.TrimSpace(variable)+"}", strings.TrimSpace(text))
		case entries[key] == nil:
			entries[key] = value
		}
	}
}

func (r *fluentBitReader) include(pattern string) {
	if !path.IsAbs(pattern) {
		pattern = path.Join(r.folder, pattern)
	}
	found := false
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		if matches, _ := path.Match(pattern, name); matches {
			found = true
			r.readFile(name)
		}
	}
	if !found {
		r.missing = append(r.missing, pattern)
	}
}

func splitEntry(line string) (key, value string) {
	end := strings.IndexFunc(line, unicode.IsSpace)
	if end < 0 {
		end = len(line)
	}
	return strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
}
