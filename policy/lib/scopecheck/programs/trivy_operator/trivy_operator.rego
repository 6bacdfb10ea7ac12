package lib.scopecheck.programs.trivy_operator

import data.lib.scopecheck.told

program := {
	"name": "trivy-operator",
	"images": ["aquasec/trivy-operator", "aquasecurity/trivy-operator"],
	"complete": false,
	"source": "https://github.com/aquasecurity/trivy-operator",
	"read": ["0.10.0", "0.15.0", "0.18.0", "0.32.0"],
	"files": ["pkg/operator", "pkg/vulnerabilityreport/controller", "pkg/configauditreport/controller", "pkg/trivyoperator"],
}

needs := [
	{"verbs": ["get"], "on": ["configmaps", "secrets"], "name": told.unknown, "in": _home, "why": "it reads its settings"},
	{"watch": _workloads, "in": _targets, "if": true in {_scans_images, _audits}, "why": "it scans workloads"},
	{
		"verbs": ["list", "watch", "create", "delete"], "on": ["jobs.batch"], "in": _home, "if": _scans_images,
		"why": "it scans images in Jobs",
	},
	{"verbs": ["get"], "on": ["pods/log"], "in": _home, "if": _scans_images, "why": "it reads a scan's result from its log"},
	{
		"verbs": _keeps, "on": ["vulnerabilityreports.aquasecurity.github.io"], "in": _targets, "if": _on("VULNERABILITY_SCANNER"),
		"why": "it publishes reports",
	},
	{
		"verbs": _keeps, "on": ["exposedsecretreports.aquasecurity.github.io"], "in": _targets, "if": _on("EXPOSED_SECRET_SCANNER"),
		"why": "it publishes reports",
	},
	{
		"watch": ["sbomreports.aquasecurity.github.io"], "in": _targets, "since": "0.15.0", "if": _scans_images,
		"why": "it publishes reports",
	},
	{"verbs": _keeps, "on": ["configauditreports.aquasecurity.github.io"], "in": _targets, "if": _audits, "why": "it publishes reports"},
	{
		"watch": ["services", "configmaps", "resourcequotas", "limitranges", "networkpolicies.networking.k8s.io"], "in": _targets,
		"if": _audits, "why": "it audits their configuration",
	},
	{
		"watch": ["roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"], "in": _targets, "if": _audits,
		"why": "it audits their configuration",
	},
	{
		"watch": ["clustercompliancereports.aquasecurity.github.io"], "in": [], "if": _on("CLUSTER_COMPLIANCE"),
		"why": "it reports on compliance",
	},
	{
		"verbs": ["get"], "on": ["secrets", "serviceaccounts"], "in": _targets,
		"if": told.both(_scans_images, told.on(["$OPERATOR_ACCESS_GLOBAL_SECRETS_SERVICE_ACCOUNTS"], true)), "optional": true, "why": "it pulls images with their workloads' credentials",
	},
	{"lock": "leases", "name": told.value(["$OPERATOR_LEADER_ELECTION_ID"], "trivyoperator-lock"), "in": _home, "if": told.on(["$OPERATOR_LEADER_ELECTION_ENABLED"], false)},
]

_on(part) := told.on([concat("", ["$OPERATOR_", part, "_ENABLED"])], true)

_scans_images := true in {_on("VULNERABILITY_SCANNER"), _on("EXPOSED_SECRET_SCANNER")}

_audits := _on("CONFIG_AUDIT_SCANNER")

_home := told.values(["$OPERATOR_NAMESPACE"], [told.namespace])

_targets := told.values(["$OPERATOR_TARGET_NAMESPACES"], [])

_keeps := ["list", "watch", "create", "update"]

_workloads := [_kinds[lower(kind)] | some kind in told.values(["$OPERATOR_TARGET_WORKLOADS"], sort(object.keys(_kinds)))]

_kinds := {
	"pod": "pods", "replicaset": "replicasets.apps", "replicationcontroller": "replicationcontrollers",
	"statefulset": "statefulsets.apps", "daemonset": "daemonsets.apps", "cronjob": "cronjobs.batch", "job": "jobs.batch",
}
