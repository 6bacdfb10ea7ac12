package interp

import (
	"crypto/sha256"
	"encoding/json"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/memo"
)

// encodings are the conversions that helm adds to sprig. None of them stops a template:
// a writer gives empty text, and a reader hands back its error as data.
func encodings() map[string]any {
	return map[string]any{
		"fromYaml": tableReader(readYAML), "fromYamlArray": listReader(readYAML),
		"fromJson": tableReader(json.Unmarshal), "fromJsonArray": listReader(json.Unmarshal),
		"fromToml": tableReader(toml.Unmarshal),
		"toJson":   writer(json.Marshal), "toYamlPretty": writer(prettyYAML), "toToml": toTOML,
	}
}

// jsonTexts holds long YAML texts as JSON, since a chart may read the same files in every render.
var jsonTexts memo.Table[[sha256.Size]byte, []byte]

func readYAML(text []byte, into any) error {
	const long = 4 << 10
	if len(text) >= long {
		converted := jsonTexts.Get(sha256.Sum256(text), func() []byte {
			converted, _ := yaml.YAMLToJSON(text) // The error comes again below, in Helm's words.
			return converted
		})
		if json.Unmarshal(converted, into) == nil {
			return nil
		}
	}
	return yaml.Unmarshal(text, into)
}

func tableReader(decode func([]byte, any) error) func(string) map[string]any {
	return func(text string) map[string]any {
		table := map[string]any{}
		if err := decode([]byte(text), &table); err != nil {
			table["Error"] = err.Error()
		}
		return table
	}
}

func listReader(decode func([]byte, any) error) func(string) []any {
	return func(text string) []any {
		list := []any{}
		if err := decode([]byte(text), &list); err != nil {
			return []any{err.Error()}
		}
		return list
	}
}

func writer(encode func(any) ([]byte, error)) func(any) string {
	return func(v any) string {
		text, _ := encode(v)
		return strings.TrimSuffix(string(text), "\n")
	}
}

// ToYAML is the template function toYaml.
func ToYAML(v any) string { return writer(yaml.Marshal)(v) }

// yamlTexts holds the YAML of values by their hash, since most are the same in every render.
var yamlTexts sync.Map

func toYAMLOnce(r *run, args []value) value {
	r.expect("toYaml", args, 1)
	r.note(args[0].key, Printed)
	content := r.readWhole(args[0].v)
	if known, ok := yamlTexts.Load(content.hash); ok && !content.opaque {
		return value{v: known, key: args[0].key}
	}
	r.afford(float64(content.bytes) * encodedGrowth)
	text := ToYAML(args[0].argument())
	if !content.opaque && len(text) <= maxKeptBytes {
		yamlTexts.Store(content.hash, text)
	}
	return value{v: text, key: args[0].key}
}

func prettyYAML(v any) ([]byte, error) {
	var text strings.Builder
	encoder := yamlv3.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return []byte(text.String()), nil
}

func toTOML(v any) string {
	text, err := toml.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
