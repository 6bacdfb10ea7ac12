package lib.scopecheck.programs.mariadb_operator

import data.lib.scopecheck.told

program := {
	"name": "mariadb-operator",
	"images": ["mariadb-operator/mariadb-operator"],
	"complete": true,
	"source": "https://github.com/mariadb-operator/mariadb-operator",
	"read": ["0.34.0", "25.8.0", "25.10.0", "26.3.0", "26.6.0"],
	"files": ["cmd/controller", "internal/controller", "pkg/controller", "pkg/environment", "pkg/health"],
}

needs := [{"watch": []}] if {
	_subcommand == {"webhook"}
} else := _certificates if {
	_subcommand == {"cert-controller"}
} else := [object.union({"in": _watched, "why": "it runs MariaDB servers"}, row) | _subcommand == set(); some row in _operator]

_subcommand := {word | some word in told.words; word in {"webhook", "cert-controller", "agent", "init", "backup", "pitr"}}

_operator := [
	{"watch": _own(_kinds, "")},
	{"verbs": ["patch"], "on": array.concat(_own(["mariadbs", "users", "grants", "databases"], ""), _own(_kinds, "/status"))},
	{"verbs": ["create"], "on": _own(["connections", "users", "grants", "databases"], ""), "optional": true},
	{"watch": _own(["physicalbackups"], ""), "since": "25.8.0"},
	{"watch": _own(["externalmariadbs"], ""), "since": "25.10.0"},
	{"verbs": ["list", "watch", "create", "patch"], "on": ["statefulsets.apps", "deployments.apps", "services", "configmaps", "secrets"]},
	{"verbs": ["list", "watch", "create"], "on": _owned},
	{"verbs": ["list", "watch", "patch", "delete"], "on": ["pods"]},
	{"watch": ["events"]},
	{"watch": ["clusterrolebindings.rbac.authorization.k8s.io"], "if": _watched != [told.namespace], "why": "it lets its agents review tokens"},
	{"watch": ["endpoints"], "before": "25.8.0", "why": "it checks that a server is healthy"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "25.8.0", "why": "it checks that a server is healthy"},
	{"events": "", "before": "26.3.0", "why": "it records events"},
	{"events": "events.k8s.io", "since": "26.3.0", "why": "it records events"},
	{"lock": "leases", "name": "mariadb-operator.mariadb.com", "in": [told.namespace], "if": _elects, "why": "it elects a leader"},
]

_certificates := [object.union({"why": "it issues and publishes the webhook's certificate"}, row) | some row in [
	{
		"verbs": ["list", "watch", "patch"],
		"on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io", "validatingwebhookconfigurations.admissionregistration.k8s.io"],
	},
	{"watch": ["secrets"], "in": []},
	{"verbs": ["create", "patch"], "on": ["secrets"], "in": [told.value([flag], "default") | some flag in ["--ca-secret-namespace", "--cert-secret-namespace"]]},
	{"watch": ["endpoints"], "in": [], "before": "25.8.0", "why": "it is ready only once the webhook is"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "since": "25.8.0", "why": "it is ready only once the webhook is"},
	{"lock": "leases", "name": "cert-controller.mariadb-operator.mariadb.com", "if": _elects, "why": "it elects a leader"},
]]

_kinds := ["mariadbs", "maxscales", "backups", "restores", "connections", "users", "grants", "databases", "sqljobs"]

_owned := [
	"jobs.batch", "cronjobs.batch", "persistentvolumeclaims", "serviceaccounts", "poddisruptionbudgets.policy",
	"roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io",
]

_own(kinds, part) := [concat("", [kind, ".k8s.mariadb.com", part]) | some kind in kinds]

_watched := told.values(["$WATCH_NAMESPACE"], [])

_elects := told.on(["--leader-elect"], false)
