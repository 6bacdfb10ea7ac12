package terraform

import (
	"cmp"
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

// rbacKinds gives the kinds of its resources that may grant a workload what it needs.
var rbacKinds = map[string]string{
	"kubernetes_role": "Role", "kubernetes_cluster_role": "ClusterRole",
	"kubernetes_role_binding": "RoleBinding", "kubernetes_cluster_role_binding": "ClusterRoleBinding",
}

// otherDeployers are the resource types that put workloads into a cluster, and are not followed.
var otherDeployers = strings.Fields(`argocd_application argocd_application_set azurerm_kubernetes_flux_configuration
	flux_bootstrap_git kubernetes_cron_job kubernetes_daemon_set kubernetes_daemonset kubernetes_deployment kubernetes_job
	kubernetes_pod kubernetes_replication_controller kubernetes_stateful_set kustomization_resource rancher2_app_v2`)

// addKubernetesObjects adds what Terraform itself puts into the cluster, so that workloads may refer to it.
func (g gatherer) addKubernetesObjects() {
	for _, each := range g.Resources {
		unversioned := strings.TrimSuffix(each.Type, "_v1")
		if slices.Contains(otherDeployers, unversioned) {
			g.notChecked(each, "what it deploys is not followed; check the manifests that come of it, or a snapshot of the cluster")
		} else if kind, ok := rbacKinds[unversioned]; ok {
			g.addObject(rbacObject(kind, each.Values), each)
		} else if kind, ok := providedKinds[unversioned]; ok {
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

// rbacObject gives a role or a binding in the API's own words, with the provider's defaults.
func rbacObject(kind string, values map[string]any) map[string]any {
	const group = "rbac.authorization.k8s.io"
	written := nested(values, "metadata")
	metadata := map[string]any{
		"name": manifest.Text(written, "name"), "labels": manifest.Table(written, "labels"),
		"annotations": map[string]any{originAnnotation: "terraform"},
	}
	if !strings.HasPrefix(kind, "Cluster") {
		metadata["namespace"] = cmp.Or(manifest.Text(written, "namespace"), "default")
	}
	rules, subjects := []any{}, []any{}
	for _, rule := range config.AsList(values["rule"]) {
		rules = append(rules, map[string]any{
			"apiGroups": anyIfUnknown(rule, "api_groups"), "resources": anyIfUnknown(rule, "resources"), "verbs": anyIfUnknown(rule, "verbs"),
			"nonResourceURLs": anyIfUnknown(rule, "non_resource_urls"),
			"resourceNames":   slices.DeleteFunc(anyIfUnknown(rule, "resource_names"), func(name string) bool { return name == "*" }),
		})
	}
	for _, subject := range config.AsList(values["subject"]) {
		subjects = append(subjects, map[string]any{
			"kind": manifest.Text(subject, "kind"), "name": manifest.Text(subject, "name"),
			"namespace": cmp.Or(manifest.Text(subject, "namespace"), "default"),
		})
	}
	object := map[string]any{"apiVersion": group + "/v1", "kind": kind, "metadata": metadata}
	if role := nested(values, "role_ref"); role != nil {
		object["subjects"] = subjects
		object["roleRef"] = map[string]any{"apiGroup": group, "kind": manifest.Text(role, "kind"), "name": manifest.Text(role, "name")}
	} else {
		object["rules"] = rules
	}
	return object
}

// anyIfUnknown keeps an unknown list of a rule from causing a failure.
func anyIfUnknown(rule any, field string) []string {
	if listed := texts(manifest.Field(rule, field)); !slices.ContainsFunc(listed, partial.HasSymbol) && !isSymbol(rule) {
		return listed
	}
	return []string{"*"}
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
