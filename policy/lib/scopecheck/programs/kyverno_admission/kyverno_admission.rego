package lib.scopecheck.programs.kyverno_admission

import data.lib.scopecheck.told

program := {
	"name": "kyverno",
	"images": ["kyverno/kyverno"],
	"complete": true,
	"source": "https://github.com/kyverno/kyverno",
	"read": ["1.10.0", "1.11.0", "1.12.0", "1.13.0", "1.14.0", "1.15.0", "1.16.0", "1.17.0", "1.19.0"],
	"files": ["cmd/kyverno/main.go", "cmd/internal", "pkg/controllers/webhook", "pkg/tls"],
}

needs := array.flatten([_policies, _webhooks, _housekeeping])

_policies := [
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "clusterpolicies.kyverno.io",
		"why": "it checks at start that its kinds are defined",
	},
	{"watch": ["clusterpolicies.kyverno.io", "policies.kyverno.io", "updaterequests.kyverno.io"], "in": [], "why": "it enforces policies"},
	{
		"watch": ["validatingpolicies.policies.kyverno.io", "imagevalidatingpolicies.policies.kyverno.io"], "in": [], "since": "1.14.0",
		"why": "it enforces policies",
	},
	{
		"watch": ["generatingpolicies.policies.kyverno.io", "mutatingpolicies.policies.kyverno.io"], "in": [], "since": "1.15.0",
		"why": "it enforces policies",
	},
	{
		"watch": ["namespacedvalidatingpolicies.policies.kyverno.io", "namespacedimagevalidatingpolicies.policies.kyverno.io"],
		"in": [], "since": "1.16.0", "why": "it enforces policies",
	},
	{
		"watch": ["namespacedgeneratingpolicies.policies.kyverno.io", "namespacedmutatingpolicies.policies.kyverno.io"], "in": [],
		"since": "1.17.0", "why": "it enforces policies",
	},
	{
		"watch": ["policyexceptions.kyverno.io"], "in": [], "if": told.on(["--enablePolicyException"], false), "optional": true,
		"why": "--enablePolicyException is on",
	},
	{
		"watch": ["namespaces", "rolebindings.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"], "in": [],
		"why": "policies match by namespace labels and by the caller's roles",
	},
	{"watch": ["clusterroles.rbac.authorization.k8s.io"], "since": "1.11.0", "optional": true, "why": "its ClusterRole owns its webhooks"},
	{"watch": ["globalcontextentries.kyverno.io"], "in": [], "since": "1.12.0", "optional": true, "why": "policies read cached data from them"},
	{"watch": ["policyexceptions.policies.kyverno.io"], "in": [], "since": "1.15.0", "optional": true, "why": "it honours exceptions"},
	{"verbs": ["get"], "on": ["clusterpolicies.kyverno.io", "policies.kyverno.io"], "in": [], "optional": true, "why": "it marks policies as ready"},
	{"verbs": ["update"], "on": ["clusterpolicies.kyverno.io/status", "policies.kyverno.io/status"], "in": [], "optional": true, "why": "it marks policies as ready"},
	{"verbs": ["create"], "on": ["updaterequests.kyverno.io"], "in": _home, "why": "it hands generate rules to the background controller"},
	{"verbs": ["update"], "on": ["updaterequests.kyverno.io/status"], "in": _home, "why": "it hands generate rules to the background controller"},
	{
		"verbs": ["list", "watch", "create", "update", "delete"], "if": told.on(["--generateValidatingAdmissionPolicy"], false), "optional": true,
		"on": ["validatingadmissionpolicies.admissionregistration.k8s.io", "validatingadmissionpolicybindings.admissionregistration.k8s.io"],
		"why": "it turns policies into admission policies",
	},
	{
		"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "optional": true,
		"why": "it checks that a policy's rules can be carried out",
	},
	{
		"verbs": ["create"], "on": ["ephemeralreports.reports.kyverno.io"], "in": [], "since": "1.12.0",
		"if": told.on(["--admissionReports"], true), "optional": true, "why": "it reports what it admitted",
	},
]

_webhooks := [
	{"watch": _configurations, "why": "it registers its own webhooks"},
	{"verbs": ["create", "update"], "on": _configurations, "why": "it registers its own webhooks"},
	{
		"watch": ["secrets"], "name": told.value(["--tlsSecretName"], told.unknown), "in": _home,
		"why": "it serves the certificate in this Secret",
	},
	{
		"verbs": ["get", "create", "update"], "on": ["secrets"], "name": told.unknown, "in": _home,
		"if": told.on(["--disableCertManagerController"], false) == false, "optional": true, "why": "it issues its own certificates",
	},
	{
		"watch": ["deployments.apps"], "name": told.value(["$KYVERNO_DEPLOYMENT"], "kyverno"), "in": _home,
		"why": "it follows its own rollout",
	},
	{
		"verbs": ["list", "watch", "create", "update"], "on": ["leases.coordination.k8s.io"], "name": "kyverno-health",
		"in": _home, "optional": true, "why": "it checks through a Lease that its webhook is reached",
	},
]

_housekeeping := [
	{"watch": ["configmaps"], "name": told.value(["$INIT_CONFIG"], "kyverno"), "in": _home, "why": "it follows its settings"},
	{"watch": ["configmaps"], "in": [], "if": told.on(["--enableConfigMapCaching"], true), "why": "--enableConfigMapCaching is on"},
	{"lock": "leases", "name": "kyverno", "in": _home},
	{
		"verbs": ["create"], "on": ["events.events.k8s.io"], "in": [], "since": "1.11.0", "optional": true,
		"why": "it records violations as events",
	},
]

_home := told.values(["$KYVERNO_NAMESPACE"], ["kyverno"])

_configurations := [
	"mutatingwebhookconfigurations.admissionregistration.k8s.io",
	"validatingwebhookconfigurations.admissionregistration.k8s.io",
]
