package lib.scopecheck.programs.cert_manager_cainjector

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-cainjector",
	"images": ["cert-manager-cainjector"],
	"rebuilds": ["cainjector"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["0.14.0", "1.0.0", "1.4.0", "1.8.0", "1.12.0", "1.14.0", "1.21.1"],
	"files": ["cmd/cainjector/app", "internal/apis/config/cainjector", "pkg/controller/cainjector"],
}

needs := array.concat(_targets, [
	{"watch": ["secrets"], "in": _watched, "why": "it takes CAs from Secrets"},
	{
		"watch": ["certificates.cert-manager.io"], "in": _watched,
		"if": told.on(["--enable-certificates-data-source"], _reads_certificates),
		"why": "it takes CAs from Certificates",
	},
	{"lock": "configmaps", "name": _lock, "in": _lock_namespace, "before": "1.8.0", "if": _elects},
	{"lock": "leases", "name": _lock, "in": _lock_namespace, "since": "1.4.0", "if": _elects},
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
	some row in [{"verbs": ["list", "watch"]}, {"verbs": ["update"], "name": told.unknown, "optional": true}]
]

# Flags win over this file.
_config := told.config(told.value(["--config"], ""))

_watched := [name | name := told.value(["--namespace"], told.at(_config, ["namespace"], "")); name != ""]

_reads_certificates := told.at(_config, ["enableDataSourceConfig", "certificates"], true)

_elects := told.on(["--leader-elect"], told.at(_config, ["leaderElectionConfig", "enabled"], true))

_lock := "cert-manager-cainjector-leader-election"

_lock_namespace := [told.value(
	["--leader-election-namespace"],
	told.at(_config, ["leaderElectionConfig", "namespace"], told.unknown),
)]
