package search

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"helm.sh/helm/v3/pkg/strvals"

	"scopecheck/cmd/internal/source/chart"
)

// setting gives one of a chart's values.
type setting struct {
	path  chart.Path
	value any
	// id is the path and the value, as --set-json takes them.
	id string
}

func newSetting(path chart.Path, value any) setting {
	text, _ := json.Marshal(value)
	return setting{path, value, path.String() + "=" + string(text)}
}

func (s setting) name() string { return s.path[len(s.path)-1] }

func (s setting) isSwitch() bool { return s.value == true || s.value == false }

// isMadeUp reports whether the value is, or lists, a name of the search's own.
func (s setting) isMadeUp() bool { return strings.Contains(s.id, probeFor(s.path)) }

func (s setting) isAboutAccount() bool {
	return strings.Contains(strings.ToLower(s.path.String()), "account")
}

func (s setting) touches(path chart.Path) bool { return s.path.Contains(path) || path.Contains(s.path) }

// flag writes the setting for a shell, with the plainest of helm's flags that gives exactly its value.
func (s setting) flag() string {
	if s.isCircumstance() {
		return s.circumstanceFlag()
	}
	text := s.path.String() + "=" + setText(s.value)
	gives := func(parse func(string) (map[string]any, error)) bool {
		values, err := parse(text)
		return err == nil && reflect.DeepEqual(values, s.path.Holding(s.value)) && !strings.ContainsFunc(text, unicode.IsControl)
	}
	switch {
	case gives(strvals.Parse):
		return "--set " + chart.ShellWord(text)
	case gives(strvals.ParseString):
		return "--set-string " + chart.ShellWord(text)
	case strings.HasPrefix(strings.TrimSpace(s.id), "{"):
		// Helm would take it for a whole object.
		return "--set-json " + chart.ShellWord(`\`+s.id)
	default:
		return "--set-json " + chart.ShellWord(s.id)
	}
}

func setText(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case []any:
		elements := make([]string, len(value))
		for i, element := range value {
			elements[i] = setText(element)
		}
		return "{" + strings.Join(elements, ",") + "}"
	default:
		return strings.ReplaceAll(fmt.Sprint(value), ",", `\,`)
	}
}

// settings are sorted by id, and no two touch the same value.
type settings []setting

// settingsOf breaks values down into their leaves.
func settingsOf(values map[string]any, at chart.Path) settings {
	var leaves settings
	for _, name := range slices.Sorted(maps.Keys(values)) {
		path := append(slices.Clip(at), name)
		if table, ok := values[name].(map[string]any); ok {
			leaves = append(leaves, settingsOf(table, path)...)
		} else {
			leaves = append(leaves, newSetting(path, values[name]))
		}
	}
	return leaves.with(nil)
}

func (ss settings) with(more settings) settings {
	joined := slices.Concat(ss, more)
	slices.SortFunc(joined, func(a, b setting) int { return strings.Compare(a.id, b.id) })
	return slices.CompactFunc(joined, func(a, b setting) bool { return a.id == b.id })
}

func (ss settings) without(removed ...setting) settings {
	return slices.DeleteFunc(slices.Clone(ss), settings(removed).has)
}

func (ss settings) has(wanted setting) bool {
	return slices.ContainsFunc(ss, func(s setting) bool { return s.id == wanted.id })
}

func (ss settings) hasAll(wanted settings) bool {
	return !slices.ContainsFunc(wanted, func(s setting) bool { return !ss.has(s) })
}

func (ss settings) touch(path chart.Path) bool {
	return slices.ContainsFunc(ss, func(s setting) bool { return s.touches(path) })
}

// agreeWith reports whether both can hold at once.
func (ss settings) agreeWith(others settings) bool {
	return !slices.ContainsFunc(others, func(other setting) bool { return ss.touch(other.path) && !ss.has(other) })
}

func (ss settings) id() string {
	var id strings.Builder
	for _, s := range ss {
		id.WriteString(s.id + "\n")
	}
	return id.String()
}

func (ss settings) values() map[string]any {
	values := map[string]any{}
	for _, s := range ss {
		table := values
		for _, name := range s.path[:len(s.path)-1] {
			if _, ok := table[name].(map[string]any); !ok {
				table[name] = map[string]any{}
			}
			table = table[name].(map[string]any)
		}
		table[s.name()] = s.value
	}
	return values
}

func (ss settings) flags() string {
	flags := make([]string, len(ss))
	for i, s := range ss {
		flags[i] = s.flag()
	}
	return strings.Join(flags, " ")
}
