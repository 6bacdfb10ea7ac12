package lib.scopecheck.programs.local_volume_provisioner

import data.lib.scopecheck.told

program := {
	"name": "local-volume-provisioner",
	"images": ["local-volume-provisioner"],
	"commands": ["", "local-provisioner"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/sig-storage-local-static-provisioner",
	"read": ["2.9.0"],
	"files": ["pkg/controller", "pkg/deleter", "pkg/discovery", "pkg/util"],
}

needs := [
	{"verbs": ["list", "watch", "create", "delete"], "on": ["persistentvolumes"], "why": "it makes one for each disk of its node"},
	{"watch": ["storageclasses.storage.k8s.io"], "why": "it takes a volume's policy from its class"},
	{"verbs": ["get"], "on": ["nodes"], "name": told.unknown, "why": "it reads its node's labels"},
	{"verbs": ["list", "watch", "create", "delete"], "on": ["jobs.batch"], "in": told.values(["$MY_NAMESPACE"], ["default"]), "if": _by_job, "why": "useJobForCleaning wipes each disk in one"},
	{"events": "", "in": []},
]

_by_job := trim_space(object.get(told.file("/etc/provisioner/config/useJobForCleaning"), "text", "")) in {"true", "yes"}
