package lib.scopecheck.programs.percona_mongodb_operator

import data.lib.scopecheck.told

program := {
	"name": "percona-server-mongodb-operator",
	"images": ["percona/percona-server-mongodb-operator"],
	"commands": ["", "percona-server-mongodb-operator"],
	"complete": true,
	"source": "https://github.com/percona/percona-server-mongodb-operator",
	"read": ["1.22.0"],
	"files": ["cmd/manager/main.go", "pkg/controller"],
}

needs := [object.union({"in": _watched, "why": "it runs MongoDB clusters"}, row) | some row in [
	{"verbs": ["list", "watch", "update"], "on": _own("")},
	{"verbs": ["update"], "on": _own("/status")},
	{"verbs": ["list", "watch", "create", "update", "delete"], "on": ["statefulsets.apps", "services", "secrets", "configmaps"]},
	{"verbs": ["list", "watch", "delete"], "on": ["pods", "persistentvolumeclaims"]},
	{"verbs": ["create"], "on": ["pods/exec"], "why": "it starts each replica set"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["poddisruptionbudgets.policy"], "optional": true},
	{"verbs": ["get", "create", "delete"], "on": ["leases.coordination.k8s.io"], "optional": true, "why": "it runs one backup at a time"},
	{"lock": "leases", "name": "08db0feb.percona.com", "in": [told.namespace], "if": told.on(["--leader-elect"], true), "why": "it elects a leader"},
]]

_own(part) := [concat("", ["perconaservermongodb", kind, ".psmdb.percona.com", part]) | some kind in ["s", "backups", "restores"]]

_listed := told.values(["$WATCH_NAMESPACE"], [])

_watched := array.concat(_listed, [told.namespace | _listed != []])
