package lib.scopecheck.programs.cert_manager_webhook

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-webhook",
	"images": ["cert-manager-webhook"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["0.15.0", "1.0.0", "1.3.0", "1.7.0", "1.21.1"],
	"files": ["cmd/webhook/app", "pkg/server/tls/authority/authority.go", "internal/webhook/admission"],
}

needs := [
	{
		"verbs": ["list", "watch", "update"], "on": ["secrets"], "name": _secret, "in": [_namespace], "if": _secret != "",
		"why": "it keeps its serving CA in a Secret",
	},
	{"verbs": ["create"], "on": ["secrets"], "in": [_namespace], "if": _secret != "", "why": "it keeps its serving CA in a Secret"},
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "since": "1.3.0", "why": "it checks who may approve a CertificateRequest"},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
]

_config := told.config(told.value(["--config"], ""))

_dynamic := told.at(_config, ["tlsConfig", "dynamic"], {})

_secret := told.value(["--dynamic-serving-ca-secret-name"], told.at(_dynamic, ["secretName"], ""))

_namespace := told.value(
	["--dynamic-serving-ca-secret-namespace"],
	told.at(_dynamic, ["secretNamespace"], told.unknown),
)
