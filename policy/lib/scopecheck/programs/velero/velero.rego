package lib.scopecheck.programs.velero

import data.lib.scopecheck.told

program := {
	"name": "velero",
	"images": ["velero/velero"],
	"commands": ["", "velero"],
	"complete": true,
	"source": "https://github.com/vmware-tanzu/velero",
	"read": ["1.9.0", "1.10.0", "1.12.0", "1.13.0", "1.15.0", "1.18.1"],
	"files": ["pkg/cmd/server/server.go", "pkg/cmd/cli/nodeagent/server.go", "pkg/controller"],
}

needs := array.flatten([
	[row | "server" in told.words; not _is_node_agent; some row in _server],
	[row | _is_node_agent; some row in _node_agent],
])

_server := [
	{"verbs": ["get"], "on": ["namespaces"], "name": _home[0], "in": _home, "why": "it checks at start that its namespace exists"},
	{
		"verbs": ["list", "watch", "patch"],
		"on": ["backups.velero.io", "restores.velero.io", "schedules.velero.io", "backupstoragelocations.velero.io"], "in": _home, "why": "it reconciles its own kinds",
	},
	{
		"verbs": ["list", "watch", "patch", "delete"], "in": _home,
		"on": ["deletebackuprequests.velero.io", "downloadrequests.velero.io", "serverstatusrequests.velero.io"],
		"why": "it reconciles its own kinds",
	},
	{"watch": ["backuprepositories.velero.io"], "in": _home, "since": "1.10.0", "why": "it reconciles its own kinds"},
	{"watch": _volume_work, "in": _home, "since": "1.13.0", "why": "it waits for the node agents"},
	{"verbs": ["create", "delete"], "on": ["backups.velero.io"], "in": _home, "why": "it carries out Schedules, and removes what has expired"},
	{"watch": ["volumesnapshotlocations.velero.io"], "in": _home, "why": "a backup looks where snapshots go"},
	{"verbs": ["get", "create"], "on": ["secrets"], "in": _home, "why": "it makes the key of its repositories at start"},
	{"verbs": ["list"], "on": ["*.*"], "in": [], "optional": true, "why": "a backup reads every kind that it does not exclude"},
]

_node_agent := [
	{"verbs": ["list", "watch", "patch"], "on": _volume_work, "in": _home, "why": "it copies the volumes on its node"},
	{
		"watch": ["datauploads.velero.io", "datadownloads.velero.io"], "in": _home, "since": "1.12.0",
		"why": "it moves the data of snapshots",
	},
	{"verbs": ["get"], "on": ["persistentvolumeclaims", "persistentvolumes"], "in": [], "optional": true, "why": "it finds each volume on its node"},
	{"verbs": ["create", "delete"], "on": ["pods"], "in": _home, "since": "1.15.0", "optional": true, "why": "it moves data in pods of its own"},
	{"watch": ["pods"], "in": [], "why": "it follows the pods on its node"},
]

_is_node_agent := count({"node-agent", "restic"} & {word | some word in array.slice(told.words, 0, 1)}) > 0

_volume_work := ["podvolumebackups.velero.io", "podvolumerestores.velero.io"]

_home := told.values(["--namespace", "-n", "$VELERO_NAMESPACE"], ["velero"])
