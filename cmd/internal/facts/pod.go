package facts

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/shell/requests"
)

// WorkloadKind says where a custom kind keeps its pod template, as the settings' workloadKinds do.
type WorkloadKind struct {
	APIGroup string `json:"apiGroup"`
	Kind     string `json:"kind"`
	// Template is a dotted path, such as spec.worker.template.
	Template string `json:"template"`
}

// pod is a pod template with the surroundings that give its references a meaning.
type pod struct {
	template  map[string]any
	namespace string
	stores    stores
	input     *requests.Input
	release   func() requests.Release
}

// podTemplate finds the template of the pods that an object runs, or nil.
func podTemplate(object manifest.Object, custom []WorkloadKind) map[string]any {
	var templates [][]string
	for _, kind := range custom {
		if kind.Kind == object.Kind() && (kind.APIGroup == "" || kind.APIGroup == object.Group()) {
			templates = append(templates, strings.Split(kind.Template, "."))
		}
	}
	if object.Kind() == "Pod" {
		templates = append(templates, nil)
	}
	templates = append(templates, []string{"spec", "template"}, []string{"spec", "jobTemplate", "spec", "template"},
		[]string{"spec", "jobTargetRef", "template"})
	for _, path := range templates {
		if template := manifest.Table(object.Body, path...); manifest.Field(template, "spec", "containers") != nil {
			return template
		}
	}
	return nil
}

func (p pod) spec() map[string]any { return manifest.Table(p.template, "spec") }

func (p pod) containers() []any {
	return slices.Concat(manifest.List(p.spec(), "initContainers"), manifest.List(p.spec(), "containers"))
}

func (p pod) facts() map[string]any {
	files := map[string]any{}
	scripts := scriptFacts{Starts: map[string][]start{}}
	for _, container := range p.containers() {
		mounted := p.mounts(container)
		files[manifest.Text(container, "name")] = describeFiles(mounted)
		scripts.follow(p, container, mounted)
	}
	gathered := scripts.values()
	gathered["files"] = files
	return gathered
}
