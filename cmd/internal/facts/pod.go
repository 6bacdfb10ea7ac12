package facts

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/manifest"
)

// WorkloadKind says where a custom kind keeps its pod template, as the settings' workloadKinds do.
type WorkloadKind struct {
	APIGroup string `json:"apiGroup"`
	Kind     string `json:"kind"`
	// Template is a dotted path, such as spec.worker.template.
	Template string `json:"template"`
}

// pod is a pod spec with the surroundings that give its references a meaning.
type pod struct {
	spec      map[string]any
	namespace string
	stores    stores
}

// podSpec finds the spec of the pods that an object runs, or nil.
func podSpec(object manifest.Object, custom []WorkloadKind) map[string]any {
	var templates [][]string
	for _, kind := range custom {
		if kind.Kind == object.Kind() && kind.APIGroup == object.Group() {
			templates = append(templates, strings.Split(kind.Template, "."))
		}
	}
	if object.Kind() == "Pod" {
		templates = append(templates, nil)
	}
	templates = append(templates, []string{"spec", "template"}, []string{"spec", "jobTemplate", "spec", "template"})
	for _, path := range templates {
		if spec := manifest.Table(manifest.Field(object.Body, path...), "spec"); spec["containers"] != nil {
			return spec
		}
	}
	return nil
}

func (p pod) containers() []any {
	return slices.Concat(manifest.List(p.spec, "initContainers"), manifest.List(p.spec, "containers"))
}

func (p pod) facts() map[string]any {
	files := map[string]any{}
	for _, container := range p.containers() {
		files[manifest.Text(container, "name")] = describeFiles(p.mounts(container))
	}
	return map[string]any{"files": files}
}
