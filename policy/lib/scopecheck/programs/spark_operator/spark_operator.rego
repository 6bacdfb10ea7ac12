package lib.scopecheck.programs.spark_operator

import data.lib.scopecheck.told

program := {
	"name": "spark-operator",
	"images": ["kubeflow/spark-operator", "spark-operator/controller", "spark-operator/spark-operator", "googlecloudplatform/spark-operator"],
	"commands": ["", "spark-operator", "entrypoint.sh"],
	"complete": true,
	"source": "https://github.com/kubeflow/spark-operator",
	"read": ["1.1.0", "1.2.0", "1.3.8", "1.4.3", "1.6.0", "1.6.2", "2.0.0", "2.2.0", "2.3.0", "2.5.2"],
	"files": ["main.go", "pkg/webhook", "cmd/operator", "internal/controller", "pkg/certificate"],
}

# Version 2 split the one process of version 1 into two subcommands.
needs := _controller if array.slice(told.words, 0, 2) == ["controller", "start"]

else := _webhook if array.slice(told.words, 0, 2) == ["webhook", "start"]

else := _version_1

_controller := array.concat(_runs_applications, [
	{"watch": ["sparkconnects.sparkoperator.k8s.io", "configmaps", "services"], "in": _watched, "since": "2.3.0", "why": "it reconciles SparkConnects"},
	{"verbs": ["update"], "on": ["sparkconnects.sparkoperator.k8s.io/status"], "in": _watched, "since": "2.3.0", "optional": true, "why": "it reports on SparkConnects"},
	{"watch": ["namespaces"], "since": "2.5.0", "if": _selects, "why": "--namespace-selector picks namespaces by label"},
	object.union(_lock, {"lock": "leases"}),
	_election_events,
	{"events": "", "in": _watched},
])

_webhook := [
	{"watch": [_mutating], "name": _mutating_name, "if": _injects, "why": "it puts its CA into its webhook configurations"},
	{"watch": [_validating], "name": _validating_name, "if": _injects, "why": "it puts its CA into its webhook configurations"},
	{"verbs": ["update"], "on": [_mutating], "name": _mutating_name, "if": _injects, "why": "it puts its CA into its webhook configurations"},
	{"verbs": ["update"], "on": [_validating], "name": _validating_name, "if": _injects, "why": "it puts its CA into its webhook configurations"},
	{
		"verbs": told.pick(_injects, ["get", "update"], ["get"]), "on": ["secrets"],
		"name": told.value(["--webhook-secret-name"], "spark-operator-webhook-certs"), "in": _secret_namespace,
		"why": "it keeps its certificate in a Secret",
	},
	{
		"verbs": ["create"], "on": ["secrets"], "in": _secret_namespace, "if": _injects, "optional": true,
		"why": "it makes the Secret for its certificate if there is none",
	},
	{"watch": [_applications], "in": _watched, "why": "it patches a pod as its SparkApplication says"},
	{"verbs": ["list"], "on": ["resourcequotas"], "in": _watched, "if": _enforces_quotas, "why": "--enable-resource-quota-enforcement is on"},
	object.union(_lock, {"lock": "leases"}),
	_election_events,
]

_version_1 := array.concat(_runs_applications, [
	{
		"verbs": ["get", "update"], "on": [_mutating], "name": told.value(["--webhook-config-name"], "spark-webhook-config"),
		"if": _serves_webhook,
		"why": "it registers its own webhook",
	},
	{"verbs": ["create"], "on": [_mutating], "if": _serves_webhook, "why": "it registers its own webhook"},
	{
		"verbs": ["get", "update"], "on": ["secrets"], "name": told.value(["--webhook-secret-name"], "spark-operator-tls"),
		"in": _secret_namespace, "since": "1.6.0", "if": _serves_webhook,
		"why": "it keeps its certificate in a Secret",
	},
	{"watch": ["resourcequotas"], "in": _watched, "if": _enforces_quotas, "why": "--enable-resource-quota-enforcement is on"},
	object.union(_lock, {"lock": "configmaps", "before": "1.4.3"}),
	object.union(_lock, {"lock": "leases", "since": "1.3.8"}),
	{"events": "", "in": _watched},
])

_runs_applications := [
	{"watch": [_applications, "scheduledsparkapplications.sparkoperator.k8s.io", "pods"], "in": _watched, "why": "it reconciles SparkApplications"},
	{"verbs": ["update"], "on": ["sparkapplications.sparkoperator.k8s.io/status"], "in": _watched, "since": "1.2.0", "why": "it reports on SparkApplications"},
	{"verbs": ["create"], "on": ["pods", "services", "configmaps"], "in": _watched, "why": "it submits drivers"},
	{"verbs": ["delete"], "on": ["pods", "services"], "in": _watched, "why": "it clears a run away before the next"},
	{"verbs": ["create", "delete"], "on": [_applications], "in": _watched, "optional": true, "why": "it runs ScheduledSparkApplications, and removes what has expired"},
	{
		"verbs": ["create"], "on": ["ingresses.networking.k8s.io"], "in": _watched, "since": "1.3.8",
		"if": told.value(["--ingress-url-format"], "") != "", "optional": true,
		"why": "--ingress-url-format exposes each driver's UI",
	},
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": told.unknown,
		"if": told.on(["--enable-batch-scheduler"], false), "optional": true,
		"why": "it checks that Volcano is installed",
	},
	{
		"verbs": ["get", "create"], "on": ["podgroups.scheduling.volcano.sh"], "in": _watched, "since": "1.3.8",
		"if": told.on(["--enable-batch-scheduler"], false), "optional": true,
		"why": "it schedules applications through Volcano",
	},
	{
		"verbs": ["update"], "on": ["scheduledsparkapplications.sparkoperator.k8s.io/status"], "in": _watched, "optional": true,
		"why": "it notes the runs of ScheduledSparkApplications",
	},
]

_lock := {
	"name": told.value(["--leader-election-lock-name"], "spark-operator-lock"),
	"in": [told.value(["--leader-election-lock-namespace"], "spark-operator")],
	"if": told.on(["--leader-election"], false),
}

_election_events := {"verbs": ["create"], "on": ["events"], "in": _lock["in"], "if": _lock["if"], "optional": true, "why": "it records who leads"}

_listed := [trim(name, `"`) | some name in told.values(["--namespaces", "--namespace"], [])]

_selects := told.value(["--namespace-selector"], "") != ""

_watched := told.pick(true in {_selects, "" in _listed}, [], _listed)

_applications := "sparkapplications.sparkoperator.k8s.io"

_mutating := "mutatingwebhookconfigurations.admissionregistration.k8s.io"

_validating := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_mutating_name := told.value(["--mutating-webhook-name"], "spark-operator-webhook")

_validating_name := told.value(["--validating-webhook-name"], "spark-operator-webhook")

_secret_namespace := [told.value(["--webhook-secret-namespace"], "spark-operator")]

_injects := told.on(["--enable-cert-manager"], false) == false

_serves_webhook := told.on(["--enable-webhook"], false)

_enforces_quotas := told.on(["--enable-resource-quota-enforcement"], false)
