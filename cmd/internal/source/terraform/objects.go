package terraform

import (
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// providedKinds gives the API version and kind that the Kubernetes provider's resources make.
var providedKinds = map[string][2]string{
	"kubernetes_secret":          {"v1", "Secret"},
	"kubernetes_config_map":      {"v1", "ConfigMap"},
	"kubernetes_service_account": {"v1", "ServiceAccount"},
	"kubernetes_storage_class":   {"storage.k8s.io/v1", "StorageClass"},
	"kubernetes_priority_class":  {"scheduling.k8s.io/v1", "PriorityClass"},
}

// addKubernetesObjects adds what Terraform itself puts into the cluster, so that workloads may refer to it.
func (g gatherer) addKubernetesObjects() {
	for _, each := range g.Resources {
		if kind, ok := providedKinds[strings.TrimSuffix(each.Type, "_v1")]; ok {
			metadata := nested(each.Values, "metadata")
			g.addProvided(map[string]any{
				"apiVersion": kind[0], "kind": kind[1], "data": each.Values["data"], "metadata": metadata,
			}, each)
		}
	}
	for _, each := range g.byType["kubernetes_manifest"] {
		g.addProvided(manifest.Table(each.Values, "manifest"), each)
	}
	for _, each := range g.byType["kubectl_manifest"] {
		g.addManifests(partial.Display(manifest.Text(each.Values, "yaml_body")), each)
	}
}

func (g gatherer) addManifests(text string, by config.Resource) {
	objects, _ := manifest.Parse([]byte(text), by.File) // With unknowns in it, the text may be no YAML.
	for _, each := range objects {
		g.addProvided(each.Body, by)
	}
}

// addProvided adds an object of a kind that pods refer to by name. Its labels and the values of its data stay behind.
func (g gatherer) addProvided(body map[string]any, by config.Resource) {
	kind := [2]string{manifest.Text(body, "apiVersion"), manifest.Text(body, "kind")}
	name := manifest.Text(body, "metadata", "name")
	if name == "" || !slices.Contains(slices.Collect(maps.Values(providedKinds)), kind) {
		return
	}
	annotations := map[string]any{}
	if kind[1] == "ServiceAccount" {
		maps.Copy(annotations, manifest.Table(body, "metadata", "annotations"))
	}
	annotations[originAnnotation] = "terraform"
	metadata := map[string]any{"name": name, "annotations": annotations}
	if namespace := manifest.Text(body, "metadata", "namespace"); namespace != "" {
		metadata["namespace"] = namespace
	}
	keys := map[string]any{}
	for _, field := range []string{"data", "stringData"} {
		for key := range manifest.Table(body, field) {
			keys[key] = ""
		}
	}
	object := map[string]any{"apiVersion": kind[0], "kind": kind[1], "metadata": metadata}
	if len(keys) > 0 {
		object["data"] = keys
	}
	g.addObject(object, by)
}

func (g gatherer) addObject(body map[string]any, by config.Resource) {
	if object, err := manifest.New(jsonValues(body), by.File); err == nil {
		object.Line = by.Line
		g.stack.cluster = append(g.stack.cluster, object)
	}
}
