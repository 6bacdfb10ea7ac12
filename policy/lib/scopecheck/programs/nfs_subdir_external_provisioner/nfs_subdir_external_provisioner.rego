package lib.scopecheck.programs.nfs_subdir_external_provisioner

import data.lib.scopecheck.told

program := {
	"name": "nfs-subdir-external-provisioner",
	"images": ["nfs-subdir-external-provisioner"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/nfs-subdir-external-provisioner",
	"read": ["4.0.2"],
	"files": ["cmd/nfs-subdir-external-provisioner/provisioner.go"],
}

needs := [
	{"verbs": ["get", "list", "watch", "create", "delete"], "on": ["persistentvolumes"], "why": "it makes one for each claim"},
	{"watch": ["persistentvolumeclaims", "storageclasses.storage.k8s.io"], "in": [], "why": "it provisions each claim of its classes"},
	{"verbs": ["get"], "on": ["storageclasses.storage.k8s.io"], "why": "it reads whether to archive a deleted volume"},
	{"verbs": ["get"], "on": ["nodes"], "optional": true, "why": "it reads the node of a claim that waits for its first consumer"},
	{"lock": "endpoints", "in": told.values(["$POD_NAMESPACE"], [told.namespace]), "if": told.on(["$ENABLE_LEADER_ELECTION"], true)},
	{"events": "", "in": []},
]
