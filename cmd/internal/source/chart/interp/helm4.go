package interp

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"sigs.k8s.io/yaml"
)

// helm4Functions are those that Helm 3 lacks.
func helm4Functions() map[string]any {
	const day = 24
	return map[string]any{
		"mustToYaml": func(v any) (string, error) {
			text, err := yaml.Marshal(v)
			return strings.TrimSuffix(string(text), "\n"), err
		},
		"mustToToml": func(v any) (string, error) {
			text, err := toml.Marshal(v)
			return string(text), err
		},
		"mustToDuration":       toDuration,
		"durationNanoseconds":  inUnit(time.Duration.Nanoseconds),
		"durationMicroseconds": inUnit(time.Duration.Microseconds),
		"durationMilliseconds": inUnit(time.Duration.Milliseconds),
		"durationSeconds":      inUnit(time.Duration.Seconds),
		"durationMinutes":      inUnit(time.Duration.Minutes),
		"durationHours":        inUnit(time.Duration.Hours),
		"durationDays":         inUnit(func(d time.Duration) float64 { return d.Hours() / day }),
		"durationWeeks":        inUnit(func(d time.Duration) float64 { return d.Hours() / day / 7 }),
		"durationRoundTo":      toMultiple(time.Duration.Round),
		"durationTruncateTo":   toMultiple(time.Duration.Truncate),
	}
}

// toDuration reads text such as 1h30m, or a number of seconds. With an error it gives zero.
func toDuration(v any) (time.Duration, error) {
	seconds := math.NaN()
	if duration, ok := v.(time.Duration); ok {
		return duration, nil
	}
	if text, ok := v.(string); ok {
		if duration, err := time.ParseDuration(strings.TrimSpace(text)); err == nil {
			return duration, nil
		}
		if number, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
			seconds = number
		}
	} else if number := reflect.ValueOf(v); v != nil && number.CanConvert(reflect.TypeFor[float64]()) {
		seconds = number.Convert(reflect.TypeFor[float64]()).Float()
	}
	nanoseconds := seconds * float64(time.Second)
	if math.IsNaN(nanoseconds) || math.Abs(nanoseconds) >= math.MaxInt64 {
		return 0, fmt.Errorf("the %T is no duration", v)
	}
	return time.Duration(nanoseconds), nil
}

func inUnit[T any](count func(time.Duration) T) func(any) T {
	return func(v any) T {
		duration, _ := toDuration(v)
		return count(duration)
	}
}

func toMultiple(round func(duration, unit time.Duration) time.Duration) func(any, any) time.Duration {
	return func(v, of any) time.Duration {
		duration, _ := toDuration(v)
		unit, _ := toDuration(of)
		return round(duration, unit)
	}
}
