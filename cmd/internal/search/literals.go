package search

import (
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"slices"
)

var plainValue = regexp.MustCompile(`^\w[\w./:+-]*$`)

// usable keeps the literals that a user could mean, and reads "true" and "false" as switches.
func usable(literals []any) []any {
	var kept []any
	for _, literal := range literals {
		switch text, isText := literal.(string); {
		case text == "true" || text == "false":
			kept = append(kept, text == "true")
		case !isText || plainValue.MatchString(text) && text != scoutValue:
			kept = append(kept, asTyped(literal))
		}
	}
	return kept
}

var textSwitches = [][2]string{{"true", "false"}, {"True", "False"}, {"yes", "no"}, {"on", "off"}, {"enabled", "disabled"}}

// oppositeText gives the other position of a switch that is written as text.
func oppositeText(value any) (opposite string, isSwitch bool) {
	for _, positions := range textSwitches {
		if at := slices.IndexFunc(positions[:], func(word string) bool { return word == value }); at >= 0 {
			return positions[1-at], true
		}
	}
	return "", false
}

// asTyped gives whole numbers the type that --set gives them.
func asTyped(value any) any {
	switch value := value.(type) {
	case int:
		return int64(value)
	case json.Number:
		number, _ := value.Float64()
		if number == math.Trunc(number) {
			return int64(number)
		}
		return number
	default:
		return value
	}
}

func asNumber(value any) (float64, bool) {
	switch number := asTyped(value).(type) {
	case int64:
		return float64(number), true
	case float64:
		return number, true
	default:
		return 0, false
	}
}

func appendNew(list []any, more ...any) []any {
	for _, value := range more {
		if !slices.ContainsFunc(list, func(other any) bool { return reflect.DeepEqual(other, value) }) {
			list = append(list, value)
		}
	}
	return list
}
