package lib.scopecheck.programs.kube_webhook_certgen

import data.lib.scopecheck.told

# The original, the copy that ingress-nginx keeps and the fork that follows it share their flags.
program := {
	"name": "kube-webhook-certgen",
	"images": ["kube-webhook-certgen"],
	"complete": true,
	"source": "https://github.com/jkroepke/kube-webhook-certgen",
	"read": ["1.0.0", "1.5.2", "1.6.9", "1.7.3"],
	"files": ["cmd/create.go", "cmd/patch.go", "pkg/k8s/k8s.go"],
}

needs contains row if {
	"create" in told.words
	some row in [
		{"verbs": ["get"], "on": ["secrets"], "name": _secret, "in": _namespace, "why": "it looks for the certificate"},
		{"verbs": ["create"], "on": ["secrets"], "in": _namespace, "why": "it stores a new certificate"},
	]
}

needs contains row if {
	"patch" in told.words
	some row in [
		{"verbs": ["get"], "on": ["secrets"], "name": _secret, "in": _namespace, "why": "it reads the certificate"},
		{"verbs": ["get", _write], "on": ["validatingwebhookconfigurations.admissionregistration.k8s.io"], "names": _webhook, "if": _patches("--patch-validating"), "why": "it sets the webhook's CA bundle"},
		{"verbs": ["get", _write], "on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io"], "names": _webhook, "if": _patches("--patch-mutating"), "why": "it sets the webhook's CA bundle"},
		{"verbs": ["get", "update"], "on": ["apiservices.apiregistration.k8s.io"], "name": _api_service, "if": _api_service != "", "why": "it sets the CA bundle of --apiservice-name"},
	]
}

_secret := told.value(["--secret-name"], told.unknown)

_namespace := told.values(["--namespace"], [told.unknown])

_api_service := told.value(["--apiservice-name"], "")

_webhook := told.values(["--webhook-name"], [])

_write := told.pick(told.value(["--patch-mode"], "") == "patch", "patch", "update")

_patches(flag) := told.pick(_webhook == [], false, told.on([flag], true))
