package chart

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/model/document"
)

// Flags are helm's flags for values.
type Flags struct {
	ValueFiles, Set, SetString, SetFile, SetJSON, SetLiteral []string
}

// Given reads each file once, since it may be a pipe, however many versions of Helm are asked.
func (f Flags) Given() Given {
	var texts sync.Map
	read := func(file string) ([]byte, error) {
		return once(&texts, file, func() ([]byte, error) { return readLocal(file) })
	}
	return func(version HelmVersion) (map[string]any, error) { return f.merge(version, read) }
}

// merge follows helm's order: files, then --set-json, --set, --set-string, --set-file and --set-literal.
func (f Flags) merge(version HelmVersion, read func(string) ([]byte, error)) (map[string]any, error) {
	values := map[string]any{}
	for _, file := range f.ValueFiles {
		text, err := read(file)
		if err != nil {
			return nil, err
		}
		layer, err := version.ParseValues(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		values = Overlay(values, layer)
	}
	parseSetFile := func(setting string, values map[string]any) error {
		return strvals.ParseIntoFile(setting, values, func(file []rune) (any, error) {
			text, err := read(string(file))
			return string(text), err
		})
	}
	for _, flag := range []struct {
		name     string
		settings []string
		parse    func(string, map[string]any) error
	}{
		{"--set-json", f.SetJSON, parseSetJSON},
		{"--set", f.Set, strvals.ParseInto},
		{"--set-string", f.SetString, strvals.ParseIntoString},
		{"--set-file", f.SetFile, parseSetFile},
		{"--set-literal", f.SetLiteral, strvals.ParseLiteralInto},
	} {
		for _, setting := range flag.settings {
			if err := flag.parse(setting, values); err != nil {
				return nil, flagError(flag.name, setting, err)
			}
		}
	}
	return values, nil
}

// parseSetJSON takes key=json or, as Helm 4 does, a whole object.
func parseSetJSON(setting string, values map[string]any) error {
	if !isJSONObject(setting) {
		return strvals.ParseJSON(setting, values)
	}
	var layer map[string]any
	err := json.Unmarshal([]byte(setting), &layer)
	maps.Copy(values, Overlay(values, layer))
	return err
}

func isJSONObject(setting string) bool { return strings.HasPrefix(strings.TrimSpace(setting), "{") }

// flagError leaves out the value, which may be a secret. What follows a comma in it reads as a key.
func flagError(flag, setting string, err error) error {
	if isJSONObject(setting) {
		return fmt.Errorf("%s {…}: %w", flag, err)
	}
	key, value, _ := strings.Cut(setting, "=")
	if strings.Contains(value, ",") && strings.Contains(err.Error(), "has no value") {
		return fmt.Errorf(`%s %s: what follows a comma is not key=value; write a comma in a value as \,`, flag, key)
	}
	return fmt.Errorf("%s %s: %w", flag, key, err)
}

// ParseValues reads the text of a values file as Helm 4 does, and so Argo CD and Flux.
func ParseValues(text []byte) (map[string]any, error) { return Helm4.ParseValues(text) }

// ParseValues reads the text of a values file. Helm 3 takes its first document, and Helm 4 merges them all.
func (v HelmVersion) ParseValues(text []byte) (map[string]any, error) {
	text, err := document.Normalize(text)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	for i, doc := range document.Split(text) {
		content, err := doc.Decode()
		if err != nil {
			return nil, err
		}
		layer, ok := convertNumbers(content, asFloat).(map[string]any)
		if !ok && content != nil {
			return nil, fmt.Errorf("line %d: values must be a mapping of keys to values", doc.FirstLine())
		}
		// Comments above the first "---" are no document.
		if values = Overlay(values, layer); v != Helm4 && (ok || i > 0) {
			break
		}
	}
	return values, nil
}

func hasSeveralDocuments(text []byte) bool {
	documents := document.Split(asUTF8(text))
	if len(documents) != 2 {
		return len(documents) > 2
	}
	header, err := documents[0].Decode()
	return header != nil || err != nil
}

// asFloat gives the only type of number that helm reads from a file.
func asFloat(number json.Number) any {
	float, _ := number.Float64()
	return float
}

func convertNumbers(content any, convert func(json.Number) any) any {
	switch content := content.(type) {
	case json.Number:
		return convert(content)
	case map[string]any:
		for key, entry := range content {
			content[key] = convertNumbers(entry, convert)
		}
	case []any:
		for i, element := range content {
			content[i] = convertNumbers(element, convert)
		}
	}
	return content
}

// Overlay lays one set of values over another, as a later values file does. It changes neither.
func Overlay(under, over map[string]any) map[string]any {
	merged := make(map[string]any, len(under)+len(over))
	maps.Copy(merged, under)
	for key, value := range over {
		upper, upperIsTable := value.(map[string]any)
		lower, lowerIsTable := merged[key].(map[string]any)
		if upperIsTable && lowerIsTable {
			value = Overlay(lower, upper)
		}
		merged[key] = value
	}
	return merged
}

func readLocal(file string) ([]byte, error) {
	if strings.Contains(file, "://") {
		return nil, fmt.Errorf("%s: scopecheck opens no network connection: download the file and pass its path", file)
	}
	if file == "-" {
		return readCapped(os.Stdin, "standard input")
	}
	return readFile(file)
}
