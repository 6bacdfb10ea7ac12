package lib.scopecheck.programs.kyverno_cleanup

import data.lib.scopecheck.told

program := {
	"name": "kyverno-cleanup-controller",
	"images": ["kyverno/cleanup-controller"],
	"complete": true,
	"source": "https://github.com/kyverno/kyverno",
	"read": ["1.10.0", "1.11.0", "1.12.0", "1.13.0", "1.15.0", "1.16.0", "1.19.0"],
	"files": [
		"cmd/cleanup-controller/main.go", "cmd/internal", "pkg/controllers/cleanup", "pkg/controllers/generic/webhook", "pkg/tls",
	],
}

needs := [
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "cleanuppolicies.kyverno.io",
		"since": "1.12.0", "why": "it checks at start that its kinds are defined",
	},
	{
		"watch": ["cleanuppolicies.kyverno.io", "clustercleanuppolicies.kyverno.io", "namespaces"], "in": [],
		"why": "it carries out cleanup policies",
	},
	{
		"verbs": ["update"], "on": ["cleanuppolicies.kyverno.io/status", "clustercleanuppolicies.kyverno.io/status"], "in": [],
		"since": "1.11.0", "why": "it notes when a policy last ran",
	},
	{"watch": ["cronjobs.batch"], "in": [], "before": "1.11.0", "why": "it keeps a CronJob for each policy"},
	{"watch": ["deletingpolicies.policies.kyverno.io"], "in": [], "since": "1.15.0", "why": "it carries out deleting policies"},
	{"watch": ["namespaceddeletingpolicies.policies.kyverno.io"], "in": [], "since": "1.16.0", "why": "it carries out deleting policies"},
	{"watch": ["policyexceptions.policies.kyverno.io"], "in": [], "since": "1.15.0", "optional": true, "why": "it honours exceptions"},
	{
		"verbs": ["list", "watch", "create", "update"], "on": ["validatingwebhookconfigurations.admissionregistration.k8s.io"],
		"why": "it registers its own webhooks",
	},
	{
		"watch": ["secrets"], "name": told.value(["--tlsSecretName"], told.unknown), "in": _home,
		"why": "it serves the certificate in this Secret",
	},
	{
		"verbs": ["get", "update"], "on": ["secrets"], "name": told.unknown, "in": _home, "if": _issues, "optional": true,
		"why": "it issues its own certificates",
	},
	{"verbs": ["create"], "on": ["secrets"], "in": _home, "if": _issues, "optional": true, "why": "it issues its own certificates"},
	{
		"watch": ["deployments.apps"], "name": told.value(["$KYVERNO_DEPLOYMENT"], "kyverno"), "in": _home, "since": "1.13.0",
		"why": "it follows its own rollout",
	},
	{
		"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "optional": true,
		"why": "it checks that it may delete what a policy names",
	},
	{
		"watch": ["configmaps"], "names": [told.value(["$INIT_CONFIG"], "kyverno"), told.value(["$METRICS_CONFIG"], "kyverno-metrics")], "in": _home,
		"why": "it follows its settings",
	},
	{
		"watch": ["configmaps"], "in": [], "since": "1.11.0", "if": told.on(["--enableConfigMapCaching"], true), "optional": true,
		"why": "--enableConfigMapCaching is on",
	},
	{"lock": "leases", "name": "kyverno-cleanup-controller", "in": _home},
	{"verbs": ["create"], "on": ["events.events.k8s.io"], "in": [], "since": "1.11.0", "optional": true, "why": "it records events"},
]

_home := told.values(["$KYVERNO_NAMESPACE"], ["kyverno"])

_issues := told.on(["--disableCertManagerController"], false) == false
