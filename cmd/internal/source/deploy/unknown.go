package deploy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// StandIn takes the place of a value that the input does not show. It is valid as the name of any object.
const StandIn = "assumed-by-scopecheck"

// IsAssumed reports whether text holds a stand-in.
func IsAssumed(text string) bool { return strings.Contains(text, StandIn) }

// Rewrite gives a copy of a JSON value in which each text is replaced by what change makes of it.
func Rewrite(value any, change func(text string) any) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Rewrite(item, change)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = Rewrite(field, change)
		}
		return fields
	default:
		return value
	}
}

// assumedKeys gives the paths of the values that hold a stand-in.
func assumedKeys(value any, path string) []string {
	if text, _ := value.(string); IsAssumed(text) {
		return []string{path}
	}
	var keys []string
	for i, item := range manifest.List(value) {
		keys = append(keys, assumedKeys(item, fmt.Sprintf("%s[%d]", path, i))...)
	}
	for key, field := range manifest.Table(value) {
		keys = append(keys, assumedKeys(field, strings.TrimPrefix(path+"."+key, "."))...)
	}
	slices.Sort(keys)
	return keys
}

// skeleton is what verdicts rest on most: the roles and bindings, and which image runs where as which account.
func skeleton(objects []manifest.Object) string {
	var parts []any
	for _, object := range objects {
		pods := manifest.PodSpecs(object.Body)
		if len(pods) > 0 || object.Group() == "rbac.authorization.k8s.io" || object.Kind() == "ServiceAccount" {
			parts = append(parts, object.Kind(), object.Namespace(""), object.Name(), object.Body["rules"], object.Body["roleRef"], object.Body["subjects"])
		}
		for _, pod := range pods {
			parts = append(parts, manifest.Field(pod, "serviceAccountName"))
			for _, container := range manifest.List(pod, "containers") {
				parts = append(parts, manifest.Field(container, "image"))
			}
		}
	}
	text, _ := json.Marshal(parts) // Bodies hold JSON values.
	return string(text)
}
