package lib.scopecheck.programs.percona_xtradb_operator

import data.lib.scopecheck.told

program := {
	"name": "percona-xtradb-cluster-operator",
	"images": ["percona/percona-xtradb-cluster-operator"],
	"commands": ["", "percona-xtradb-cluster-operator"],
	"complete": true,
	"source": "https://github.com/percona/percona-xtradb-cluster-operator",
	"read": ["1.19.0"],
	"files": ["cmd/manager/main.go", "pkg/controller", "pkg/webhook"],
}

# It does without its webhook where it may not register one.
needs := [object.union({"in": _watched, "why": "it runs MySQL clusters"}, row) | some row in [
	{"verbs": ["list", "watch", "update"], "on": _own("")},
	{"verbs": ["update"], "on": _own("/status")},
	{"verbs": ["list", "watch", "create", "update", "delete"], "on": ["statefulsets.apps", "services", "secrets", "configmaps"]},
	{"verbs": ["list", "watch", "delete"], "on": ["pods", "persistentvolumeclaims", "deployments.apps"]},
	{"verbs": ["create"], "on": ["pods/exec"], "optional": true, "why": "it recovers a cluster after a crash"},
	{"verbs": ["get"], "on": ["pods/log"], "optional": true, "why": "it recovers a cluster after a crash"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["poddisruptionbudgets.policy", "jobs.batch"], "optional": true},
	{"verbs": ["get", "create", "delete"], "on": ["leases.coordination.k8s.io"], "optional": true, "why": "it runs one backup at a time"},
	{"lock": "leases", "name": "08db1feb.percona.com", "in": [told.namespace], "if": told.on(["--leader-elect"], true), "why": "it elects a leader"},
	{"events": "", "why": "it records events"},
]]

_own(part) := [concat("", ["perconaxtradbcluster", kind, ".pxc.percona.com", part]) | some kind in ["s", "backups", "restores"]]

_listed := told.values(["$WATCH_NAMESPACE"], [])

_watched := array.concat(_listed, [told.namespace | _listed != []])
