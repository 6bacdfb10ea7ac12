package interp

import (
	"reflect"
	"text/template"

	"helm.sh/helm/v3/pkg/chartutil"
)

// value is a template's value, with where it came from.
type value struct {
	v any
	// key is the entry of the data that v is, or was derived from alone.
	key *Key
	// lines are the lines of included text that v was made of, while lines are traced.
	lines *[]sourceLine
	form  form
}

// form keeps the distinctions that text/template draws between equal Go values.
type form uint8

const (
	plain form = iota
	// boxed is straight out of a map or list. A field of a boxed nil is an error, but of a plain nil it is nil.
	boxed
	// constant is written in the template, and a number takes the type that a function asks for.
	constant
	// addressed is a pointer that stands for a struct field, so that the pointer's methods can be called.
	addressed
)

func valueOf(reflected reflect.Value, key *Key) value {
	switch {
	case reflected.Kind() == reflect.Interface:
		return value{v: reflected.Interface(), key: key, form: boxed}
	case reflected.Kind() == reflect.Struct && reflected.CanAddr():
		return value{v: reflected.Addr().Interface(), key: key, form: addressed}
	default:
		return value{v: reflected.Interface(), key: key}
	}
}

// argument is the Go value that a function receives.
func (v value) argument() any {
	if v.form == addressed {
		return reflect.ValueOf(v.v).Elem().Interface()
	}
	return v.v
}

func asTable(v any) (map[string]any, bool) {
	switch table := v.(type) {
	case map[string]any:
		return table, true
	case chartutil.Values:
		return table, true
	default:
		return nil, false
	}
}

func isTrue(v any) bool {
	if truth, ok := v.(bool); ok {
		return truth
	}
	truth, _ := template.IsTrue(v)
	return truth
}

// Copy returns a deep copy of the mappings and lists in JSON values.
func Copy[T any](v T) T {
	switch original := any(v).(type) {
	case map[string]any:
		if original == nil {
			return v
		}
		table := make(map[string]any, len(original))
		for name, entry := range original {
			table[name] = Copy(entry)
		}
		return any(table).(T)
	case chartutil.Values:
		return any(chartutil.Values(Copy(map[string]any(original)))).(T)
	case []any:
		if original == nil {
			return v
		}
		list := make([]any, len(original))
		for i, element := range original {
			list[i] = Copy(element)
		}
		return any(list).(T)
	default:
		return v
	}
}
