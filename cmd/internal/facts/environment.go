package facts

import (
	"cmp"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

const accountFolder = "/var/run/secrets/kubernetes.io/serviceaccount/"

// environment gives what the kubelet starts a container with. The values of Secrets stay unknown.
func (p pod) environment(container any, mounted map[string]file) script.Environment {
	environment := script.Environment{
		Variables: map[string]string{"KUBERNETES_SERVICE_HOST": requests.OwnServer},
		Complete:  true,
		Files:     map[string]script.File{},
		Dir:       manifest.Text(container, "workingDir"),
	}
	for _, folder := range []string{accountFolder, strings.TrimPrefix(accountFolder, "/var")} {
		environment.Files[folder+"namespace"] = script.File{Text: p.namespace}
		environment.Files[folder+"token"] = script.File{Text: requests.OwnToken}
	}
	for name, content := range mounted {
		environment.Files[name] = script.File{Text: content.text, Secret: content.secret}
	}
	for _, source := range manifest.List(container, "envFrom") {
		entries := p.referenced(source, "configMapRef", "secretRef")
		environment.Complete = environment.Complete && entries != nil
		for name, text := range entries {
			environment.Variables[manifest.Text(source, "prefix")+name] = text
		}
	}
	for _, variable := range manifest.List(container, "env") {
		if !p.isLeftUnset(variable) {
			environment.Variables[manifest.Text(variable, "name")] = p.valueOf(variable, environment.Variables)
		}
	}
	return environment
}

// referenced gives the entries of the ConfigMap or Secret that a source names, or nil.
func (p pod) referenced(source any, configMapField, secretField string) map[string]string {
	if name := manifest.Text(source, configMapField, "name"); name != "" {
		return p.stores.entries(storeKey{configMapKind, p.namespace, name})
	}
	entries := p.stores.entries(storeKey{secretKind, p.namespace, manifest.Text(source, secretField, "name")})
	for name := range entries {
		entries[name] = script.Unknown
	}
	return entries
}

// isLeftUnset reports whether a variable takes an optional key that its ConfigMap lacks.
func (p pod) isLeftUnset(variable any) bool {
	source := manifest.Table(variable, "valueFrom", "configMapKeyRef")
	entries := p.stores.entries(storeKey{configMapKind, p.namespace, manifest.Text(source, "name")})
	_, found := entries[manifest.Text(source, "key")]
	return source["optional"] == true && entries != nil && !found
}

func (p pod) valueOf(variable any, earlier map[string]string) string {
	source := manifest.Table(variable, "valueFrom")
	if source == nil {
		return expandReferences(manifest.Text(variable, "value"), earlier)
	}
	if text, found := p.referenced(source, "configMapKeyRef", "secretKeyRef")[manifest.Text(source, "configMapKeyRef", "key")]; found {
		return text
	}
	if manifest.Table(source, "fieldRef") == nil && manifest.Table(source, "resourceFieldRef") == nil {
		return script.Unknown
	}
	return p.field(manifest.Text(source, "fieldRef", "fieldPath"))
}

var metadataField = regexp.MustCompile(`^metadata\.(labels|annotations)\['(.+)'\]$`)

// field answers the downward API.
func (p pod) field(path string) string {
	if parts := metadataField.FindStringSubmatch(path); parts != nil {
		return cmp.Or(manifest.Text(p.template, "metadata", parts[1], parts[2]), script.Unknown)
	}
	switch path {
	case "metadata.namespace":
		return p.namespace
	case "spec.serviceAccountName":
		return cmp.Or(manifest.Text(p.spec(), "serviceAccountName"), manifest.Text(p.spec(), "serviceAccount"), "default")
	default:
		return script.UnknownName
	}
}

var reference = regexp.MustCompile(`\$\$|\$\([-._a-zA-Z0-9]+\)`)

// expandReferences does what the kubelet does before any shell runs: $(NAME) of a variable becomes its value, and $$ becomes $.
func expandReferences(text string, variables map[string]string) string {
	const longest = 1 << 20
	grown := 0
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		value, found := variables[match[2:len(match)-1]]
		if !found {
			return match
		}
		if grown += len(value); grown > longest {
			return script.Unknown
		}
		return value
	})
}
