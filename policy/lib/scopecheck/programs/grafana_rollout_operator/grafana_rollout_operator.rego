package lib.scopecheck.programs.grafana_rollout_operator

import data.lib.scopecheck.told

program := {
	"name": "rollout-operator",
	"images": ["grafana/rollout-operator"],
	"complete": true,
	"source": "https://github.com/grafana/rollout-operator",
	"read": ["0.9.0", "0.29.0", "0.38.1"],
	"files": ["cmd/rollout-operator/main.go", "pkg/controller", "pkg/admission", "pkg/tlscert", "pkg/zpdb"],
}

needs := [object.union({"in": told.values(["--kubernetes.namespace"], [told.namespace])}, row) | some row in [
	{"verbs": ["list", "watch", "delete"], "on": ["pods"], "why": "it rolls StatefulSets out zone by zone"},
	{"watch": ["statefulsets.apps"], "why": "it rolls StatefulSets out zone by zone"},
	{"verbs": ["update"], "on": ["statefulsets.apps/status"], "why": "it records the revision that it rolled out"},
	{"verbs": ["get", "patch"], "on": ["statefulsets.apps"], "optional": true, "why": "it scales a zone after its leader"},
	{"watch": ["zoneawarepoddisruptionbudgets.rollout-operator.grafana.com"], "since": "0.29.0", "if": _serves, "why": "it guards evictions"},
	{"verbs": ["get", "create", "update"], "on": ["configmaps"], "if": told.on(["--use-zone-tracker"], false), "why": "--use-zone-tracker is on"},
	{"verbs": ["create"], "on": ["secrets"], "if": _signs, "optional": true, "why": _issues},
	{"verbs": ["get", "update"], "on": ["secrets"], "name": told.value(["--server-tls.self-signed-cert.secret-name"], "rollout-operator-self-signed-certificate"), "if": _signs, "why": _issues},
	{"verbs": ["list", "patch"], "on": _webhooks, "if": _publishes, "why": _issues},
	{"watch": _webhooks, "since": "0.29.0", "if": _publishes, "why": _issues},
]]

_serves := told.on(["--server-tls.enabled"], false)

_signs := told.both(_serves, told.on(["--server-tls.self-signed-cert.enabled"], true))

_publishes := told.both(_signs, told.on(["--webhooks.update-ca-bundle"], true))

_issues := "it issues and publishes its webhook certificate"

_webhooks := ["mutatingwebhookconfigurations.admissionregistration.k8s.io", "validatingwebhookconfigurations.admissionregistration.k8s.io"]
