package lib.scopecheck.programs.keda_operator

import data.lib.scopecheck.told

program := {
	"name": "keda-operator",
	"images": ["kedacore/keda"],
	"complete": true,
	"source": "https://github.com/kedacore/keda",
	"read": ["2.0.0", "2.2.0", "2.5.0", "2.9.0", "2.10.0", "2.13.0", "2.14.0", "2.16.0", "2.17.0", "2.19.0", "2.20.2"],
	"files": ["cmd/operator/main.go", "controllers", "pkg/scaling", "pkg/certificates/certificate_manager.go"],
}

needs := array.flatten([_scaling, _triggers, _certificates, _housekeeping])

_scaling := [
	{"watch": ["scaledobjects.keda.sh", "scaledjobs.keda.sh", _autoscalers], "in": _watched, "why": "it reconciles ScaledObjects and ScaledJobs"},
	{"verbs": ["update"], "on": ["scaledobjects.keda.sh"], "in": _watched, "why": "it puts its finalizer on them"},
	{"verbs": ["patch"], "on": ["scaledobjects.keda.sh/status", "scaledjobs.keda.sh/status"], "in": _watched, "why": "it reports on its own kinds"},
	{"verbs": ["create", "update"], "on": [_autoscalers], "in": _watched, "why": "it keeps one for each ScaledObject"},
	{"verbs": ["update"], "on": ["scaledjobs.keda.sh", "triggerauthentications.keda.sh"], "in": _watched, "optional": true, "why": "it puts its finalizer on them"},
	{"verbs": ["delete"], "on": [_autoscalers], "in": _watched, "optional": true, "why": "it removes that of a paused ScaledObject"},
	{"verbs": ["get", "update"], "on": ["deployments.apps/scale", "statefulsets.apps/scale"], "in": _watched, "optional": true, "why": "it scales them to and from zero"},
	{"watch": ["deployments.apps", "statefulsets.apps"], "in": _watched, "since": "2.1.0", "optional": true, "why": "it reads scale targets through its cache"},
	{"watch": ["replicasets.apps"], "in": _watched, "since": "2.20.0", "optional": true, "why": "it reads scale targets through its cache"},
	{"verbs": ["list", "watch", "create", "delete"], "on": ["jobs.batch"], "in": _watched, "optional": true, "why": "it runs the Jobs of ScaledJobs"},
	{"watch": ["cloudeventsources.eventing.keda.sh"], "in": _watched, "since": "2.13.0", "why": "it reconciles CloudEventSources"},
	{"watch": ["clustercloudeventsources.eventing.keda.sh"], "in": [], "since": "2.16.0", "why": "it reconciles ClusterCloudEventSources"},
]

_triggers := [
	{"watch": ["triggerauthentications.keda.sh"], "in": _watched, "since": "2.2.0", "why": "it reconciles TriggerAuthentications"},
	{"watch": ["clustertriggerauthentications.keda.sh"], "in": [], "since": "2.2.0", "why": "it reconciles ClusterTriggerAuthentications"},
	{
		"watch": ["secrets"], "in": told.values(["$KEDA_CLUSTER_OBJECT_NAMESPACE"], [told.namespace]), "since": "2.9.0",
		"why": "it waits for an informer on the Secrets of its own namespace, whatever it watches",
	},
	{
		"watch": ["secrets"], "in": _watched, "if": _restricts_secrets == false, "optional": true,
		"why": "it reads the credentials of triggers through its cache",
	},
	{
		"watch": ["configmaps", "serviceaccounts"], "in": _watched, "optional": true,
		"why": "it reads the environment and identity of scale targets through its cache",
	},
	{
		"watch": ["endpointslices.discovery.k8s.io"], "in": _watched, "since": "2.19.0", "optional": true,
		"why": "the metrics-api scaler finds the endpoints of a Service",
	},
	{
		"verbs": ["patch"], "on": ["triggerauthentications.keda.sh/status"], "in": _watched, "since": "2.12.0", "optional": true,
		"why": "it notes which objects use a TriggerAuthentication",
	},
	{"watch": ["pods"], "in": _watched, "since": "2.1.0", "optional": true, "why": "it counts the pods of ScaledJobs and workloads through its cache"},
]

_certificates := [object.union(row, {"why": "--enable-cert-rotation makes it issue and publish its certificates"}) |
	told.on(["--enable-cert-rotation"], false)
	some row in [
		{"verbs": ["update"], "on": ["secrets"], "name": _secret, "in": _home},
		{"verbs": ["get"], "on": ["secrets"], "name": _secret, "in": _home, "since": "2.14.0"},
		{"verbs": ["create"], "on": ["secrets"], "in": _home, "optional": true},
		{"watch": [_webhooks], "if": _patches_webhook},
		{"verbs": ["update"], "on": [_webhooks], "name": told.value(["--validating-webhook-name"], "keda-admission"), "if": _patches_webhook},
		{"watch": [_api_services], "if": _patches_api},
		{"verbs": ["update"], "on": [_api_services], "name": "v1beta1.external.metrics.k8s.io", "if": _patches_api},
	]
]

_housekeeping := [
	{"lock": "configmaps", "name": "operator.keda.sh", "before": "2.8.0", "if": _elects},
	{"lock": "leases", "name": "operator.keda.sh", "since": "2.5.0", "before": "2.13.0", "if": _elects},
	{"lock": "leases", "name": told.value(["--leader-election-id"], "operator.keda.sh"), "in": _home, "since": "2.13.0", "if": _elects},
	{"events": "", "in": _watched, "since": "2.2.0", "before": "2.20.0"},
	{"events": "events.k8s.io", "in": _watched, "since": "2.20.0"},
	{
		"verbs": ["create"], "on": ["events"], "in": _home, "since": "2.20.0", "if": _elects, "optional": true,
		"why": "its leader election still records core events",
	},
]

_watched := [name | some name in told.values(["$WATCH_NAMESPACE"], []); name != `""`]

_home := told.values(["$POD_NAMESPACE"], ["keda"])

_secret := told.value(["--cert-secret-name"], "kedaorg-certs")

_restricts_secrets := lower(told.value(["$KEDA_RESTRICT_SECRET_ACCESS"], "")) in {"true", told.unknown}

_elects := told.on(["--leader-elect", "--enable-leader-election"], false)

_patches_webhook := told.on(["--enable-webhook-patching"], true)

_patches_api := told.on(["--enable-apiservice-patching"], true)

_autoscalers := "horizontalpodautoscalers.autoscaling"

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_api_services := "apiservices.apiregistration.k8s.io"
