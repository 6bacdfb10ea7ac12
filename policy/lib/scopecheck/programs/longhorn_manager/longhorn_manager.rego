package lib.scopecheck.programs.longhorn_manager

import data.lib.scopecheck.told

program := {
	"name": "longhorn-manager",
	"images": ["longhornio/longhorn-manager"],
	"commands": ["", "longhorn-manager"],
	"complete": true,
	"source": "https://github.com/longhorn/longhorn-manager",
	"read": ["1.6.0", "1.7.0", "1.8.0", "1.11.0", "1.12.0", "1.12.1"],
	"files": ["app", "datastore", "csi", "upgrade", "util/informer_factory.go", "webhook/server"],
}

# Left out: what only a backup or restore of the whole system asks.
needs contains row if {
	some word in told.words
	some row in _by_subcommand[word]
}

_by_subcommand := {
	"daemon": array.concat(_informers, [
		{"verbs": _writes, "on": _own(["engineimages", "engines", "instancemanagers", "nodes", "replicas", "settings", "volumes"]), "why": "it runs each volume from them"},
		{"verbs": ["update"], "on": [concat("/", [kind, "status"]) | some kind in _own(_kinds)], "optional": true, "why": "it reports on its kinds"},
		{"verbs": _writes, "on": _own(_kinds), "optional": true, "why": "it keeps its state in them"},
		{"verbs": ["get"], "on": _own(["settings"]), "why": "it reads the version that it upgrades from"},
		{"verbs": ["get", "create", "update"], "on": ["configmaps", "secrets"], "why": "it keeps its default settings and its webhooks' certificates there"},
		{"verbs": ["get", "create", "update", "delete"], "on": ["pods"], "why": "it runs engines and replicas in them"},
		{"verbs": ["create"], "on": ["daemonsets.apps"], "why": "it puts each engine image on every node"},
		{"verbs": ["create", "delete"], "on": ["cronjobs.batch", "poddisruptionbudgets.policy", "services", "storageclasses.storage.k8s.io"], "optional": true, "why": "it keeps them for its jobs, managers, shares and settings"},
		{"verbs": ["get", "create"], "on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io", "validatingwebhookconfigurations.admissionregistration.k8s.io"], "optional": true, "why": "it registers its webhooks"},
		{"verbs": ["list"], "on": ["pods.metrics.k8s.io"], "optional": true, "why": "it exports what its pods use"},
		{"lock": "leases", "name": "longhorn-manager-upgrade-lock"},
		{"lock": "leases", "name": "longhorn-manager-webhook-lock", "since": "1.8.0"},
		{"lock": "leases", "name": "longhorn-webhook-cert-rotation", "since": "1.12.0"},
		{"events": ""},
	]),
	"uninstall": array.concat(_informers, [
		{"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": told.unknown, "why": "it checks that Longhorn is installed"},
		{"verbs": ["update", "delete"], "on": _own(_kinds), "optional": true, "why": "it removes those that are left"},
		{"verbs": ["delete"], "on": ["csidrivers.storage.k8s.io", "daemonsets.apps", "deployments.apps"], "optional": true, "why": "it removes the manager and the driver"},
	]),
	"deploy-driver": [
		{"verbs": ["get"], "on": _own(["settings"]), "why": "they say how to deploy the driver"},
		{"verbs": ["get", "create", "delete"], "on": ["csidrivers.storage.k8s.io", "daemonsets.apps", "deployments.apps"], "why": "it deploys the driver"},
		{"verbs": ["list"], "on": ["persistentvolumes"], "why": "it upgrades those of earlier drivers"},
		{"verbs": ["get", "create", "delete"], "on": ["pods"], "if": _probes, "why": "a pod finds the kubelet's folder"},
		{"verbs": ["get"], "on": ["pods/log"], "if": _probes, "why": "a pod finds the kubelet's folder"},
	],
	"pre-upgrade": [
		{"verbs": ["get"], "on": _own(["settings"]), "why": "it reads the version that it upgrades from"},
		{"verbs": ["list"], "on": _own(["engineimages"]), "optional": true, "why": "it checks that they can be upgraded"},
		{"events": ""},
	],
	"post-upgrade": [
		{"verbs": ["get"], "on": ["daemonsets.apps"], "name": "longhorn-manager", "why": "it waits for the managers"},
		{"verbs": ["list"], "on": ["pods"], "why": "it waits for the managers"},
		{"events": ""},
	],
}

_informers := [object.union(row, {"why": "it waits for an informer on them"}) | some row in [
	{"watch": _own(_kinds), "in": []},
	{"watch": _own(["enginefrontends"]), "in": [], "since": "1.12.0"},
	{"watch": _own(["shardgroups", "shards"]), "in": [], "since": "1.12.1"},
	{"watch": ["nodes", "persistentvolumeclaims", "persistentvolumes", "pods", "priorityclasses.scheduling.k8s.io"], "in": []},
	{"watch": ["csidrivers.storage.k8s.io", "storageclasses.storage.k8s.io", "volumeattachments.storage.k8s.io"]},
	{"watch": ["configmaps", "secrets", "services", "cronjobs.batch", "daemonsets.apps", "deployments.apps", "poddisruptionbudgets.policy"]},
	{"watch": ["endpoints", "leases.coordination.k8s.io"], "since": "1.7.0"},
]]

_kinds := [
	"backingimagedatasources", "backingimagemanagers", "backingimages", "backupbackingimages", "backups", "backuptargets", "backupvolumes",
	"engineimages", "engines", "instancemanagers", "nodes", "orphans", "recurringjobs", "replicas", "settings", "sharemanagers", "snapshots",
	"supportbundles", "systembackups", "systemrestores", "volumeattachments", "volumes",
]

_writes := ["create", "update", "delete"]

_probes := told.value(["--kubelet-root-dir", "$KUBELET_ROOT_DIR"], "") == ""

_own(kinds) := [concat(".", [kind, "longhorn.io"]) | some kind in kinds]
