package lib.scopecheck.programs.cert_manager_webhook

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-webhook",
	"images": ["cert-manager-webhook"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["0.15.0", "1.0.0", "1.3.0", "1.7.0", "1.16.0", "1.21.1"],
	"files": ["cmd/webhook/app", "pkg/server/tls/authority/authority.go", "internal/webhook", "pkg/webhook/options"],
}

needs contains row if some row in [
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "since": "1.3.0", "why": "it checks who may approve a CertificateRequest"},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
]

# Each of its two servers makes its own certificates, unless it is given a file.
needs contains object.union(row, {"on": ["secrets"], "in": [namespace], "why": why}) if {
	some [prefix, section, why] in [
		["--", "tlsConfig", "it keeps its serving CA in a Secret"],
		["--metrics-", "metricsTLSConfig", "it keeps the CA of its metrics server in a Secret"],
	]
	_setting([prefix, "tls-cert-file"], [section, "filesystem", "certFile"], "") == ""
	secret := _setting([prefix, "dynamic-serving-ca-secret-name"], [section, "dynamic", "secretName"], "")
	secret != ""
	namespace := _setting([prefix, "dynamic-serving-ca-secret-namespace"], [section, "dynamic", "secretNamespace"], told.unknown)
	some row in [{"verbs": ["list", "watch", "update"], "name": secret}, {"verbs": ["create"]}]
}

_config := told.config(told.value(["--config"], ""))

_setting(flag, path, fallback) := told.value([concat("", flag)], told.at(_config, path, fallback))
