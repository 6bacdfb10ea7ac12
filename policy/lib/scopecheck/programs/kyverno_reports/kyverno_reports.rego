package lib.scopecheck.programs.kyverno_reports

import data.lib.scopecheck.told

program := {
	"name": "kyverno-reports-controller",
	"images": ["kyverno/reports-controller"],
	"complete": false,
	"source": "https://github.com/kyverno/kyverno",
	"read": ["1.10.0", "1.11.0", "1.12.0", "1.15.0", "1.19.0"],
	"files": ["cmd/reports-controller/main.go", "cmd/internal", "pkg/controllers/report", "pkg/utils/report"],
}

needs := [
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": told.unknown, "since": "1.12.0",
		"if": told.on(["--reportsCRDsSanityChecks"], true), "why": "it checks at start that its kinds are defined",
	},
	{
		"watch": ["clusterpolicies.kyverno.io", "policies.kyverno.io", "namespaces"], "in": [],
		"why": "it scans what exists against the policies",
	},
	{
		"verbs": _keeps, "on": ["ephemeralreports.reports.kyverno.io", "clusterephemeralreports.reports.kyverno.io"], "in": [],
		"since": "1.12.0", "if": _aggregates, "why": "it gathers intermediate reports",
	},
	{
		"verbs": _keeps, "on": ["policyreports.wgpolicyk8s.io", "clusterpolicyreports.wgpolicyk8s.io"], "in": [],
		"if": told.both(_aggregates, _open == false), "why": "it publishes reports",
	},
	{
		"verbs": _keeps, "on": ["reports.openreports.io", "clusterreports.openreports.io"], "in": [], "since": "1.15.0",
		"if": told.both(_aggregates, _open), "why": "it publishes reports",
	},
	{
		"watch": ["validatingadmissionpolicies.admissionregistration.k8s.io", "validatingadmissionpolicybindings.admissionregistration.k8s.io"], "since": "1.12.0", "if": told.on(["--validatingAdmissionPolicyReports"], false),
		"why": "--validatingAdmissionPolicyReports is on",
	},
	{
		"watch": ["mutatingadmissionpolicies.admissionregistration.k8s.io", "mutatingadmissionpolicybindings.admissionregistration.k8s.io"], "since": "1.15.0", "if": told.on(["--mutatingAdmissionPolicyReports"], false), "optional": true,
		"why": "--mutatingAdmissionPolicyReports is on",
	},
	{"watch": ["configmaps"], "name": told.value(["$INIT_CONFIG"], "kyverno"), "in": _home, "why": "it follows its settings"},
	{"watch": ["configmaps"], "in": [], "if": told.on(["--enableConfigMapCaching"], true), "why": "--enableConfigMapCaching is on"},
	{"lock": "leases", "name": "kyverno-reports-controller", "in": _home},
	{
		"verbs": ["create"], "on": ["events.events.k8s.io"], "in": [], "since": "1.11.0", "optional": true,
		"why": "it records violations as events",
	},
]

_home := told.values(["$KYVERNO_NAMESPACE"], ["kyverno"])

_keeps := ["get", "list", "watch", "create", "update", "delete"]

_aggregates := told.both(told.on(["--aggregateReports"], true), told.on(["--policyReports"], true))

_open := told.on(["--openreportsEnabled"], false)
