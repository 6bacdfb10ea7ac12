package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/policy/library"
)

const (
	entryPackage   = "gatekeeper"
	constraintKind = "Scopecheck"
	rbacGroup      = "rbac.authorization.k8s.io"
)

type table = map[string]any

type groupKinds struct {
	APIGroups []string `yaml:"apiGroups,flow"`
	Kinds     []string `yaml:"kinds,flow"`
}

var (
	roleKinds = groupKinds{[]string{rbacGroup}, []string{"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}}

	reviewedKinds = []groupKinds{
		{[]string{""}, []string{"Pod", "ReplicationController"}},
		{[]string{"apps", "extensions"}, []string{"DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"}},
		{[]string{"batch"}, []string{"CronJob", "Job"}},
	}

	// Workloads are synced so that a grant that serves another one on the same account is not called excess.
	syncedKinds = []groupKinds{
		roleKinds,
		{[]string{""}, []string{"ServiceAccount"}},
		{[]string{"apps"}, []string{"DaemonSet", "Deployment", "StatefulSet"}},
		{[]string{"batch"}, []string{"CronJob", "Job"}},
	}
)

func constraintTemplate(policy *library.Library, settings schema, version string) ([]byte, error) {
	source := table{"version": "v1"}
	var libs []string
	for _, module := range closure(policy, runsInGatekeeper, entryPackage) {
		text, err := forGatekeeper(policy, module)
		switch {
		case err != nil:
			return nil, err
		case module.Package == entryPackage:
			source["rego"] = text
		default:
			libs = append(libs, text)
		}
	}
	source["libs"] = libs
	required, err := requiredSyncData()
	if err != nil {
		return nil, err
	}
	return asYAML(table{
		"apiVersion": "templates.gatekeeper.sh/v1",
		"kind":       "ConstraintTemplate",
		"metadata": table{"name": strings.ToLower(constraintKind), "annotations": table{
			"description":                               "Finds workloads that lack the permissions they need.",
			"metadata.gatekeeper.sh/title":              "scopecheck",
			"metadata.gatekeeper.sh/version":            version,
			"metadata.gatekeeper.sh/requires-sync-data": required,
		}},
		"spec": table{
			"crd":     table{"spec": table{"names": table{"kind": constraintKind}, "validation": table{"openAPIV3Schema": parameters(settings)}}},
			"targets": []table{{"target": "admission.k8s.gatekeeper.sh", "code": []table{{"engine": "Rego", "source": source}}}},
		},
	})
}

func runsInGatekeeper(rule library.Rule) bool {
	return slices.Contains(rule.Hosts, "gatekeeper") || slices.Contains(rule.Hosts, "gatekeeper-audit")
}

// parameters are the settings, and what one Constraint checks and reports.
func parameters(settings schema) table {
	converted := settings.structural(table(settings))
	delete(converted, "required")
	manifest.Table(converted, "properties")["report"] = table{
		"description": "The levels of findings that are violations. The default is failure alone.",
		"type":        "array",
		"items":       table{"type": "string", "enum": []string{"failure", "warning", "skipped"}},
	}
	manifest.Table(converted, "properties")["checks"] = table{
		"description": "Whether workloads have the permissions they need (the default), or accounts, bindings and roles fit together.",
		"type":        "string",
		"enum":        []string{"permissions", "wiring"},
	}
	return converted
}

// requiredSyncData is Gatekeeper's notation for "each of these kinds": quoted JSON, with a list for each requirement.
func requiredSyncData() (string, error) {
	var requirements [][]table
	for _, kind := range roleKinds.Kinds {
		requirements = append(requirements, []table{{"groups": roleKinds.APIGroups, "versions": []string{"v1"}, "kinds": []string{kind}}})
	}
	text, err := json.Marshal(requirements)
	return `"` + string(text) + `"`, err
}

// failures stand apart from the warnings, so that they alone can be set to deny.
func failures() ([]byte, error) {
	return constraint("scopecheck-failures", table{"enforcementAction": "warn"}, reviewedKinds, table{"report": []string{"failure"}})
}

// warnings stay out of admission, where each Constraint costs a pass over the inventory.
func warnings() ([]byte, error) {
	return constraint("scopecheck-warnings", inAuditOnly(), reviewedKinds, table{"report": []string{"warning", "skipped"}})
}

// wiring stays out of admission, where an object may well arrive before the one that it names.
func wiring() ([]byte, error) {
	return constraint("scopecheck-wiring", inAuditOnly(), append(slices.Clip(reviewedKinds), roleKinds),
		table{"checks": "wiring", "report": []string{"failure", "warning"}})
}

func inAuditOnly() table {
	points := []table{{"name": "audit.gatekeeper.sh"}, {"name": "gator.gatekeeper.sh"}}
	return table{"enforcementAction": "scoped", "scopedEnforcementActions": []table{{"action": "warn", "enforcementPoints": points}}}
}

func constraint(name string, spec table, kinds []groupKinds, parameters table) ([]byte, error) {
	parameters["version"] = 1
	spec["match"], spec["parameters"] = table{"kinds": kinds}, parameters
	return asYAML(table{"apiVersion": "constraints.gatekeeper.sh/v1beta1", "kind": constraintKind, "metadata": table{"name": name}, "spec": spec})
}

// syncSet adds to what a cluster syncs already, where Gatekeeper's one Config would replace it.
func syncSet() ([]byte, error) {
	var kinds []table
	for _, synced := range syncedKinds {
		for _, kind := range synced.Kinds {
			kinds = append(kinds, table{"group": synced.APIGroups[0], "version": "v1", "kind": kind})
		}
	}
	return asYAML(table{
		"apiVersion": "syncset.gatekeeper.sh/v1alpha1",
		"kind":       "SyncSet",
		"metadata":   table{"name": "scopecheck"},
		"spec":       table{"gvks": kinds},
	})
}

func asYAML(object table) ([]byte, error) {
	text := bytes.NewBufferString(notice)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(object), encoder.Close())
	return text.Bytes(), err
}
