package lib.scopecheck.programs.cloudnative_pg

import data.lib.scopecheck.told

program := {
	"name": "cloudnative-pg",
	"images": ["cloudnative-pg/cloudnative-pg"],
	"complete": true,
	"source": "https://github.com/cloudnative-pg/cloudnative-pg",
	"read": ["1.20.0", "1.23.0", "1.24.0", "1.25.0", "1.27.0", "1.30.0"],
	"files": ["internal/cmd/manager/controller", "internal/controller", "pkg/certs", "pkg/specs/roles.go"],
}

needs := [row | "controller" in told.words; some row in array.flatten([_clusters, _instance_role, _start, _certificates])]

_clusters := [object.union({"in": _watched, "why": "it runs PostgreSQL clusters"}, row) | some row in [
	{"watch": _own(["clusters", "backups", "scheduledbackups", "poolers"])},
	{"watch": _own(["imagecatalogs"]), "since": "1.23.0"},
	{"watch": _own(["clusterimagecatalogs"]), "in": [], "since": "1.23.0"},
	{"watch": _own(["databaseroles"]), "since": "1.30.0"},
	{"verbs": ["patch"], "on": _own(["clusters"])},
	{"verbs": ["patch", "update"], "on": [_status("clusters")]},
	{"watch": ["nodes", "configmaps", "deployments.apps"]},
	{"verbs": ["list", "watch", "create", "patch", "delete"], "on": ["pods", "persistentvolumeclaims", "poddisruptionbudgets.policy"]},
	{"verbs": ["list", "watch", "create", "delete"], "on": ["jobs.batch"]},
	{"verbs": ["list", "watch", "create", "patch"], "on": ["secrets", "serviceaccounts", "roles.rbac.authorization.k8s.io"]},
	{"verbs": ["list", "watch", "create"], "on": ["services", "rolebindings.rbac.authorization.k8s.io"]},
	{"verbs": ["list", "watch", "create", "update"], "on": ["leases.coordination.k8s.io"], "since": "1.30.0"},
	{"verbs": ["create"], "on": ["pods/exec"], "optional": true, "why": "it starts backups inside an instance"},
	{"verbs": ["create"], "on": _own(["backups"]), "optional": true, "why": "it carries out ScheduledBackups"},
	{"verbs": ["patch"], "on": [_status("scheduledbackups")], "optional": true, "why": "it carries out ScheduledBackups"},
	{"verbs": ["create", "patch"], "on": ["deployments.apps"], "optional": true, "why": "it runs Poolers"},
	{"verbs": ["update"], "on": [_status("poolers")], "optional": true, "why": "it runs Poolers"},
	{"verbs": ["create"], "on": ["configmaps"], "optional": true, "why": "it copies the default metrics to each cluster"},
	{"events": "", "why": "it records events"},
]]

_instance_role := [object.union(row, _granting) | some row in [
	{"verbs": ["get"], "on": ["configmaps", "secrets", "clusters.postgresql.cnpg.io"]},
	{"verbs": ["get", "watch"], "on": [_status("clusters")]},
	{"verbs": ["get", "delete"], "on": _own(["backups"])},
	{"verbs": ["get", "patch", "update"], "on": [_status("backups")]},
	{"verbs": ["create", "patch"], "on": ["events"]},
	{"verbs": ["get", "list", "watch", "update"], "on": _own(_declared), "since": "1.25.0"},
	{"verbs": ["get", "patch", "update"], "on": [_status(kind) | some kind in _declared], "since": "1.25.0"},
	{"verbs": ["get", "list", "watch"], "on": _own(["failoverquorums"]), "since": "1.27.0"},
	{"verbs": ["get", "watch", "patch", "update"], "on": [_status("failoverquorums")], "since": "1.27.0"},
	{"verbs": ["get", "update"], "on": ["databaseroles.postgresql.cnpg.io", "leases.coordination.k8s.io"], "since": "1.30.0"},
	{"verbs": ["get", "patch", "update"], "on": [_status("databaseroles")], "since": "1.30.0"},
]]

_granting := {
	"in": _watched, "why": "it grants this to each cluster's instances",
	"instead": {"verbs": ["escalate", "bind"], "on": ["roles.rbac.authorization.k8s.io"], "in": _watched},
}

_start := [
	{"verbs": ["get"], "on": ["configmaps"], "name": _named("--config-map-name"), "if": told.has(["--config-map-name"]), "why": "it reads its settings"},
	{"verbs": ["get"], "on": ["secrets"], "name": _named("--secret-name"), "if": told.has(["--secret-name"]), "why": "it reads its settings"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "1.30.0", "why": "it notices when a plugin restarts"},
	{"lock": "leases", "name": "db9c8771.cnpg.io", "if": told.on(["--leader-elect"], false)},
]

_certificates := [object.union(row, {"why": "it issues and publishes its webhook certificate"}) |
	told.value(["$WEBHOOK_CERT_DIR"], "") == ""
	some row in [
		{"verbs": ["get", "update"], "on": ["secrets"], "names": ["cnpg-ca-secret", "cnpg-webhook-cert"]},
		{"verbs": ["create"], "on": ["secrets"]},
		{"verbs": ["list"], "on": ["deployments.apps"]},
		{
			"verbs": ["get", "patch"], "name": told.unknown, "if": told.on(["$MANAGE_WEBHOOK_CONFIGURATIONS"], true),
			"on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io", "validatingwebhookconfigurations.admissionregistration.k8s.io"],
		},
		{"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": told.unknown, "before": "1.24.0", "optional": true},
	]
]

_declared := ["databases", "publications", "subscriptions"]

_watched := told.values(["$WATCH_NAMESPACE"], [])

_named(flag) := told.value([flag], "")

_own(kinds) := [concat("", [kind, ".postgresql.cnpg.io"]) | some kind in kinds]

_status(kind) := concat("", [kind, ".postgresql.cnpg.io/status"])
