package manifest

import (
	"encoding/json"
	"strconv"
)

// Field returns the value at a path of keys, or nil.
func Field(value any, path ...string) any {
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Text returns the scalar at a path as text, or "".
func Text(value any, path ...string) string {
	switch scalar := Field(value, path...).(type) {
	case string:
		return scalar
	case json.Number:
		return scalar.String()
	case bool:
		return strconv.FormatBool(scalar)
	default:
		return ""
	}
}

// List returns the list at a path, or nil.
func List(value any, path ...string) []any {
	list, _ := Field(value, path...).([]any)
	return list
}

// Table returns the mapping at a path, or nil.
func Table(value any, path ...string) map[string]any {
	table, _ := Field(value, path...).(map[string]any)
	return table
}
