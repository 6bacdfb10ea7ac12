package lib.scopecheck.programs.external_secrets

import data.lib.scopecheck.told

program := {
	"name": "external-secrets",
	"images": ["external-secrets/external-secrets"],
	"complete": true,
	"source": "https://github.com/external-secrets/external-secrets",
	"read": ["0.3.0", "0.5.0", "0.7.0", "0.9.2", "0.11.0", "0.14.0", "0.15.0", "0.19.1", "0.20.0", "1.2.0", "2.5.0", "2.9.0"],
	"files": ["cmd/controller", "pkg/controllers"],
}

needs := array.concat(_cert_controller, _metrics) if "certcontroller" in told.words

else := array.concat([{"watch": []}], _metrics) if "webhook" in told.words

else := array.concat(_controller, _metrics)

_controller := [
	{"watch": [_kind("externalsecrets"), "secrets"], "in": _watched, "why": "it reconciles ExternalSecrets"},
	{"verbs": ["create", "update"], "on": ["secrets"], "in": _watched, "why": "it writes the Secrets that it fetches"},
	{"verbs": ["patch"], "on": [_status], "in": _watched, "before": "0.11.0", "why": "it reports on ExternalSecrets"},
	{"verbs": ["get"], "on": [_status], "in": _watched, "since": "0.9.20", "before": "0.11.0", "why": "it fetches the status of an ExternalSecret by itself"},
	{"verbs": ["update"], "on": [_status], "in": _watched, "since": "0.11.0", "why": "it reports on ExternalSecrets"},
	{"watch": [_kind("secretstores")], "in": _watched, "if": _reconciles("secret-store"), "why": "it reconciles SecretStores"},
	_reports("secretstores", _watched, "0.5.0", _reconciles("secret-store")),
	_reports("clustersecretstores", [], "0.5.0", _reconciles("cluster-store")),
	_reports("clusterexternalsecrets", [], "0.5.0", _spreads),
	_reports("pushsecrets", _watched, "0.7.0", _reconciles("push-secret")),
	_reports("clusterpushsecrets", [], "0.15.0", _reconciles("cluster-push-secret")),
	{"verbs": ["update"], "on": [_kind("externalsecrets")], "in": _watched, "since": "0.20.0", "before": "1.2.0", "why": _finalizes},
	{"verbs": ["patch"], "on": [_kind("externalsecrets")], "in": _watched, "since": "1.2.0", "why": _finalizes},
	{"verbs": ["update"], "on": [_kind("clusterexternalsecrets")], "in": [], "since": "0.20.0", "before": "1.2.0", "if": _spreads, "optional": true, "why": _finalizes},
	{"verbs": ["patch"], "on": [_kind("clusterexternalsecrets")], "in": [], "since": "1.2.0", "if": _spreads, "optional": true, "why": _finalizes},
	{"verbs": ["patch", "delete"], "on": ["secrets"], "in": _watched, "optional": true, "why": "it labels and removes the Secrets that it manages"},
	{"verbs": ["update"], "on": [_kind("pushsecrets")], "in": _watched, "since": "0.7.0", "if": _reconciles("push-secret"), "optional": true, "why": "it sets their finalizers"},
	{
		"verbs": ["create", "update", "delete"], "on": [_kind("pushsecrets")], "in": _watched, "since": "0.15.0",
		"if": _reconciles("cluster-push-secret"), "optional": true, "why": "it spreads ClusterPushSecrets over namespaces",
	},
	{
		"watch": [_kind("clustersecretstores")], "in": [], "since": "0.5.0", "if": _reconciles("cluster-store"),
		"why": "--enable-cluster-store-reconciler is not turned off",
	},
	{
		"watch": [_kind("clusterexternalsecrets")], "in": [], "since": "0.5.0", "if": _spreads,
		"why": "--enable-cluster-external-secret-reconciler is not turned off",
	},
	{"watch": ["namespaces"], "since": "0.9.2", "if": _spreads, "why": "it spreads ClusterExternalSecrets over namespaces"},
	{
		"verbs": ["create", "update", "delete"], "on": [_kind("externalsecrets")], "in": _watched, "since": "0.5.0", "if": _spreads,
		"optional": true,
		"why": "it spreads ClusterExternalSecrets over namespaces",
	},
	{
		"verbs": ["update"], "on": ["namespaces"], "since": "0.20.0", "if": _spreads, "optional": true,
		"why": "it keeps a finalizer on the namespaces of ClusterExternalSecrets",
	},
	{
		"watch": [_kind("pushsecrets")], "in": _watched, "since": "0.7.0", "if": _reconciles("push-secret"),
		"why": "--enable-push-secret-reconciler is not turned off",
	},
	{
		"watch": [_kind("clusterpushsecrets"), "namespaces"], "in": [], "since": "0.15.0", "if": _reconciles("cluster-push-secret"),
		"why": "--enable-cluster-push-secret-reconciler is not turned off",
	},
	{
		"watch": [_kind("pushsecrets")], "in": _watched, "since": "0.15.0", "if": _reconciles("cluster-push-secret"),
		"why": "--enable-cluster-push-secret-reconciler is not turned off",
	},
	{"watch": ["generatorstates.generators.external-secrets.io"], "in": _watched, "since": "0.14.0", "why": "it reconciles GeneratorStates"},
	{
		"watch": ["configmaps"], "in": _watched, "if": told.on(["--enable-configmaps-caching"], false), "optional": true,
		"why": "--enable-configmaps-caching is on",
	},
	{"lock": "configmaps", "name": _lock, "before": "0.6.0", "if": _elects},
	{"lock": "leases", "name": _lock, "if": _elects},
	{"events": "", "in": _watched, "since": "0.5.0"},
]

_cert_controller := [
	{"watch": [_definitions, _webhooks], "why": "it puts the webhook's CA into CRDs and webhook configurations"},
	{"verbs": ["update"], "on": [_definitions, _webhooks], "name": told.unknown, "why": "it puts the webhook's CA into CRDs and webhook configurations"},
	{
		"verbs": ["get", "update"], "on": ["secrets"], "name": told.value(["--secret-name"], "external-secrets-webhook"),
		"in": [told.value(["--secret-namespace"], "default")],
		"why": "it keeps the webhook's certificate in a Secret",
	},
	{"watch": ["endpoints"], "in": [], "before": "0.19.1", "why": "it is ready only once the webhook has endpoints"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "since": "0.19.1", "why": "it is ready only once the webhook has endpoints"},
	{"lock": "leases", "name": "crd-certs-controller", "if": _elects},
]

_metrics := [{"delegates": "reviews", "since": "2.5.0", "why": "--metrics-auth guards its metrics"} |
	told.on(["--metrics-auth"], false)
]

_kind(plural) := concat(".", [plural, "external-secrets.io"])

# Unless told otherwise, it uses no store that it has not marked as ready.
_reports(plural, namespaces, since, runs) := {
	"verbs": ["patch"], "on": [concat("/", [_kind(plural), "status"])], "in": namespaces, "since": since, "if": runs,
	"optional": told.both(endswith(plural, "stores"), told.on(["--enable-flood-gate"], true)) == false, "why": "it reports on them",
}

_finalizes := "it sets their finalizer before it does anything else"

_status := "externalsecrets.external-secrets.io/status"

_definitions := "customresourcedefinitions.apiextensions.k8s.io"

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_watched := told.values(["--namespace"], [])

_reconciles(name) := told.on([sprintf("--enable-%s-reconciler", [name])], true)

_spreads := _reconciles("cluster-external-secret")

_elects := told.on(["--enable-leader-election"], false)

_lock := told.value(["--leader-election-id"], "external-secrets-controller")
