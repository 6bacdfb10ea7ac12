package manifest

import (
	"maps"
	"slices"
)

// PodSpecs finds whatever in a value describes a pod, by its containers or by its account.
func PodSpecs(value any) []any {
	if List(value, "containers") != nil || Text(value, "serviceAccountName") != "" {
		return []any{value}
	}
	var pods []any
	for _, key := range slices.Sorted(maps.Keys(Table(value))) {
		pods = append(pods, PodSpecs(Field(value, key))...)
	}
	return pods
}
