package lib.scopecheck.programs.kyverno_background

import data.lib.scopecheck.told

program := {
	"name": "kyverno-background-controller",
	"images": ["kyverno/background-controller"],
	"complete": true,
	"source": "https://github.com/kyverno/kyverno",
	"read": ["1.10.0", "1.11.0", "1.12.0", "1.15.0", "1.17.0", "1.19.0"],
	"files": ["cmd/background-controller/main.go", "cmd/internal", "pkg/background", "pkg/policy"],
}

needs := [
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "updaterequests.kyverno.io", "since": "1.12.0",
		"why": "it checks at start that its kinds are defined",
	},
	{
		"watch": ["clusterpolicies.kyverno.io", "policies.kyverno.io", "updaterequests.kyverno.io", "namespaces"], "in": [],
		"why": "it carries out generate and mutate rules",
	},
	{"watch": ["generatingpolicies.policies.kyverno.io"], "in": [], "since": "1.15.0", "why": "it carries out generating policies"},
	{
		"watch": ["policyexceptions.policies.kyverno.io", "mutatingpolicies.policies.kyverno.io"], "in": [], "since": "1.15.0",
		"optional": true, "why": "it carries out mutating policies, and honours exceptions",
	},
	{
		"watch": ["namespacedgeneratingpolicies.policies.kyverno.io"], "in": [], "since": "1.17.0",
		"why": "it carries out generating policies",
	},
	{"watch": ["namespacedmutatingpolicies.policies.kyverno.io"], "in": [], "since": "1.19.0", "why": "it carries out mutating policies"},
	{
		"watch": ["policyexceptions.kyverno.io"], "in": [], "if": told.on(["--enablePolicyException"], false), "optional": true,
		"why": "--enablePolicyException is on",
	},
	{"verbs": ["get", "create", "delete"], "on": ["updaterequests.kyverno.io"], "in": _home, "why": "it queues its work as UpdateRequests"},
	{"verbs": ["update"], "on": ["updaterequests.kyverno.io/status"], "in": _home, "why": "it queues its work as UpdateRequests"},
	{
		"watch": ["configmaps"], "names": [told.value(["$INIT_CONFIG"], "kyverno"), told.value(["$METRICS_CONFIG"], "kyverno-metrics")], "in": _home,
		"why": "it follows its settings",
	},
	{"watch": ["configmaps"], "in": [], "if": told.on(["--enableConfigMapCaching"], true), "why": "--enableConfigMapCaching is on"},
	{"lock": "leases", "name": "kyverno-background-controller", "in": _home},
	{"verbs": ["create"], "on": ["events.events.k8s.io"], "in": [], "since": "1.11.0", "optional": true, "why": "it records events"},
]

_home := told.values(["$KYVERNO_NAMESPACE"], ["kyverno"])
