package chart

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/model/document"
)

// Flags are helm's flags for values.
type Flags struct {
	ValueFiles, Set, SetString, SetFile, SetJSON []string
}

// Values merges the flags in helm's order: files, then --set-json, --set, --set-string and --set-file.
func (f Flags) Values() (map[string]any, error) {
	values := map[string]any{}
	for _, file := range f.ValueFiles {
		text, err := readLocal(file)
		if err != nil {
			return nil, err
		}
		layer, err := ParseValues(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		values = Overlay(values, layer)
	}
	for _, flag := range []struct {
		name     string
		settings []string
		parse    func(string, map[string]any) error
	}{
		{"--set-json", f.SetJSON, strvals.ParseJSON},
		{"--set", f.Set, strvals.ParseInto},
		{"--set-string", f.SetString, strvals.ParseIntoString},
		{"--set-file", f.SetFile, parseSetFile},
	} {
		for _, setting := range flag.settings {
			if err := flag.parse(setting, values); err != nil {
				return nil, flagError(flag.name, setting, err)
			}
		}
	}
	return values, nil
}

// flagError leaves out the value, which may be a secret. What follows a comma in it reads as a key.
func flagError(flag, setting string, err error) error {
	key, value, _ := strings.Cut(setting, "=")
	if strings.Contains(value, ",") && strings.Contains(err.Error(), "has no value") {
		return fmt.Errorf(`%s %s: what follows a comma is not key=value; write a comma in a value as \,`, flag, key)
	}
	return fmt.Errorf("%s %s: %w", flag, key, err)
}

// ParseValues reads the text of a values file.
func ParseValues(text []byte) (map[string]any, error) {
	text, err := document.Normalize(text)
	if err != nil {
		return nil, err
	}
	for _, doc := range document.Split(text) {
		content, err := doc.Decode()
		if err != nil {
			return nil, err
		}
		if values, ok := convertNumbers(content, asFloat).(map[string]any); ok {
			return values, nil
		} else if content != nil {
			return nil, fmt.Errorf("line %d: values must be a mapping of keys to values", doc.FirstLine())
		}
	}
	return map[string]any{}, nil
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

func parseSetFile(setting string, values map[string]any) error {
	return strvals.ParseIntoFile(setting, values, func(file []rune) (any, error) {
		text, err := readLocal(string(file))
		return string(text), err
	})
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
