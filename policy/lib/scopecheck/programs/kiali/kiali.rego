package lib.scopecheck.programs.kiali

import data.lib.scopecheck.told

program := {
	"name": "kiali",
	"images": ["kiali/kiali"],
	"complete": true,
	"source": "https://github.com/kiali/kiali",
	"read": ["2.30.0"],
	"files": ["cmd/server.go", "business", "cache", "config/config.go", "istio/discovery.go", "kubernetes"],
}

# What its users change, it asks for with their tokens, unless they are anonymous.
needs := [object.union({"in": _watched, "why": "it shows the mesh"}, row) | some row in [
	{"watch": ["pods", "services", "deployments.apps", "replicasets.apps", "statefulsets.apps", "daemonsets.apps"]},
	{"watch": _istio, "optional": true},
	{"verbs": ["list"], "on": ["cronjobs.batch", "jobs.batch", "replicationcontrollers"], "optional": true},
	{"verbs": ["list"], "on": ["namespaces"], "if": _watched == []},
	{"verbs": ["get"], "on": ["configmaps"], "name": told.unknown, "in": [told.unknown], "why": "it reads the mesh's settings"},
	{"verbs": ["list"], "on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io"], "if": _watched == [], "optional": true, "why": "it finds Istio's revision tags"},
	{"verbs": ["create"], "on": ["tokenreviews.authentication.k8s.io"], "if": told.at(_config, ["auth", "strategy"], "") == "header", "why": "it checks its users' tokens"},
	{"unchecked": "its configuration is not among the mounted files", "if": _config == {}},
]]

_istio := [
	"virtualservices.networking.istio.io", "destinationrules.networking.istio.io", "gateways.networking.istio.io",
	"serviceentries.networking.istio.io", "sidecars.networking.istio.io", "envoyfilters.networking.istio.io",
	"workloadentries.networking.istio.io", "workloadgroups.networking.istio.io", "authorizationpolicies.security.istio.io",
	"peerauthentications.security.istio.io", "requestauthentications.security.istio.io", "telemetries.telemetry.istio.io",
	"wasmplugins.extensions.istio.io",
]

_config := told.config(told.value(["--config", "-c"], ""))

_watched := told.pick(told.at(_config, ["deployment", "cluster_wide_access"], true), [], [told.unknown])
