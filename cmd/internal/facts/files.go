package facts

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/memo"
)

// largestConfig is far above any program's configuration, and below most bundles of CRDs.
const largestConfig = 256 << 10

// describeFiles gives the policy's view of a container's files, in order of path.
func describeFiles(files map[string]file) []any {
	described := []any{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := files[name]
		parsed := parseFileOnce(fileKey{path.Ext(name), content.text})
		isPassword := content.secret && parsed.data == nil && !strings.Contains(strings.TrimSpace(content.text), "\n")
		if parsed.useless || isPassword {
			continue
		}
		entry := map[string]any{"path": name, "text": content.text}
		if parsed.fluentBit {
			entry["data"] = readFluentBit(name, files)
		} else if parsed.data != nil {
			entry["data"] = parsed.data
		}
		described = append(described, entry)
	}
	return described
}

type fileKey struct{ extension, text string }

type parsedFile struct {
	data any
	// fluentBit marks a file whose meaning depends on the files that it includes.
	fluentBit bool
	useless   bool
}

var parseFileOnce = memo.Of(parseFile)

func parseFile(key fileKey) parsedFile {
	text := key.text
	if len(text) > largestConfig || !utf8.ValidString(text) || isPEM(text) || isDashboard(text) {
		return parsedFile{useless: true}
	}
	switch key.extension {
	case ".yaml", ".yml", ".json":
		return parsedFile{data: parseYAML(text)}
	case ".toml":
		return parsedFile{data: parseTOML(text)}
	case ".sh", ".bash", ".py", ".lua", ".js", ".sql", ".html", ".xml", ".tmpl", ".tpl":
		return parsedFile{}
	}
	if strings.HasPrefix(text, "#!") {
		return parsedFile{}
	}
	if isFluentBit(text) {
		return parsedFile{fluentBit: true}
	}
	if data := parseTOML(text); data != nil {
		return parsedFile{data: data}
	}
	return parsedFile{data: parseYAML(text)}
}

func isPEM(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "-----BEGIN ") }

func isDashboard(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && strings.Contains(text, `"panels"`)
}

// parseYAML gives the first document if it is a mapping or a list: any text at all is a YAML scalar.
func parseYAML(text string) any {
	if data := parseJSON([]byte(text)); data != nil {
		return data
	}
	converted, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil
	}
	return parseJSON(converted)
}

func parseTOML(text string) any {
	var table map[string]any
	if err := toml.Unmarshal([]byte(text), &table); err != nil || len(table) == 0 {
		return nil
	}
	converted, err := json.Marshal(table)
	if err != nil {
		return nil
	}
	return parseJSON(converted)
}

func parseJSON(text []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var data any
	if !json.Valid(text) || decoder.Decode(&data) != nil {
		return nil
	}
	switch data.(type) {
	case map[string]any, []any:
		return data
	default:
		return nil
	}
}
