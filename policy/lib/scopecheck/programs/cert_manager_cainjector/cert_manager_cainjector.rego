package lib.scopecheck.programs.cert_manager_cainjector

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-cainjector",
	"images": ["cert-manager-cainjector"],
	"rebuilds": ["cainjector"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["0.14.0", "1.0.0", "1.4.0", "1.6.0", "1.8.0", "1.12.0", "1.14.0", "1.16.0", "1.20.0", "1.21.1"],
	"files": ["cmd/cainjector/app", "internal/apis/config/cainjector", "pkg/controller/cainjector", "pkg/server/tls/authority/authority.go"],
}

needs := array.concat(_targets, [
	{"watch": ["secrets"], "in": _watched, "why": "it takes CAs from Secrets"},
	{
		"verbs": ["get"], "on": ["secrets"], "name": told.unknown, "in": _watched, "since": "1.16.0", "optional": true,
		"why": "it caches only their metadata, and reads each CA when it injects it",
	},
	{"watch": ["certificates.cert-manager.io"], "in": _watched, "if": _reads_certificates, "why": "it takes CAs from Certificates"},
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "certificates.cert-manager.io",
		"since": "1.12.0", "if": _reads_certificates, "why": "it exits unless it finds the definition of Certificates",
	},
	object.union(_metrics_ca, {"verbs": ["list", "watch", "update"], "name": _metrics_secret}),
	object.union(_metrics_ca, {"verbs": ["create"]}),
	{"lock": "configmaps", "name": _lock, "in": _lock_namespace(told.namespace), "before": "1.6.0", "if": _elects},
	{"lock": "configmaps", "name": _lock, "in": _lock_namespace("kube-system"), "since": "1.6.0", "before": "1.8.0", "if": _elects},
	{"lock": "leases", "name": _lock, "in": _lock_namespace(told.namespace), "since": "1.4.0", "before": "1.6.0", "if": _elects},
	{"lock": "leases", "name": _lock, "in": _lock_namespace("kube-system"), "since": "1.6.0", "if": _elects},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
])

_targets := [object.union(row, {"on": [concat(".", [lower(kind), group])], "why": "it injects CAs into them"}) |
	some kind, group in {
		"validatingWebhookConfigurations": "admissionregistration.k8s.io",
		"mutatingWebhookConfigurations": "admissionregistration.k8s.io",
		"customResourceDefinitions": "apiextensions.k8s.io",
		"apiServices": "apiregistration.k8s.io",
	}
	configured := told.at(_config, ["enableInjectableConfig", kind], true)
	told.on([sprintf("--enable-%s-injectable", [lower(kind)])], configured)
	some row in [
		{"verbs": ["list", "watch"]},
		{"verbs": [told.pick(_applies, "patch", "update")], "name": told.unknown, "before": "1.21.0", "optional": true},
		{"verbs": ["patch"], "name": told.unknown, "since": "1.21.0", "optional": true},
	]
]

_metrics_ca := {
	"on": ["secrets"], "since": "1.16.0", "if": told.both(_metrics_secret != "", _metrics_file == ""),
	"in": [told.value(["--metrics-dynamic-serving-ca-secret-namespace"], told.at(_metrics_tls, ["dynamic", "secretNamespace"], told.unknown))],
	"why": "it keeps the CA of its metrics server in a Secret",
}

# Flags win over this file.
_config := told.config(told.value(["--config"], ""))

_watched := [name | name := told.value(["--namespace"], told.at(_config, ["namespace"], "")); name != ""]

_reads_certificates := told.on(["--enable-certificates-data-source"], told.at(_config, ["enableDataSourceConfig", "certificates"], true))

_applies := told.gate(["--feature-gates"], "ServerSideApply", told.at(_config, ["featureGates", "ServerSideApply"], false))

_metrics_tls := told.at(_config, ["metricsTLSConfig"], {})

_metrics_secret := told.value(["--metrics-dynamic-serving-ca-secret-name"], told.at(_metrics_tls, ["dynamic", "secretName"], ""))

_metrics_file := told.value(["--metrics-tls-cert-file"], told.at(_metrics_tls, ["filesystem", "certFile"], ""))

_elects := told.on(["--leader-elect"], told.at(_config, ["leaderElectionConfig", "enabled"], true))

_lock := "cert-manager-cainjector-leader-election"

_lock_namespace(fallback) := [told.value(
	["--leader-election-namespace"],
	told.at(_config, ["leaderElectionConfig", "namespace"], fallback),
)]
