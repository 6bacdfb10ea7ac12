package lib.scopecheck.programs.openebs_localpv_provisioner

import data.lib.scopecheck.told

program := {
	"name": "openebs-localpv-provisioner",
	"images": ["openebs/provisioner-localpv"],
	"complete": true,
	"source": "https://github.com/openebs/dynamic-localpv-provisioner",
	"read": ["4.0.0"],
	"files": ["cmd/provisioner-localpv/app"],
}

# Left out: the block devices that only some classes use.
needs := [
	{"verbs": ["list", "watch", "create", "delete"], "on": ["persistentvolumes"], "why": "it makes one for each claim"},
	{"watch": ["persistentvolumeclaims", "storageclasses.storage.k8s.io"], "in": [], "why": "it provisions each claim of its classes"},
	{"verbs": ["get"], "on": ["storageclasses.storage.k8s.io"], "why": "it reads a class's configuration"},
	{"verbs": ["get", "list"], "on": ["nodes"], "why": "it finds the node of a volume"},
	{"verbs": ["get", "create", "delete"], "on": ["pods"], "in": told.values(["$OPENEBS_NAMESPACE"], [told.namespace]), "why": "a pod makes and removes each volume's folder"},
	{"verbs": ["update"], "on": ["persistentvolumeclaims"], "in": [], "optional": true, "why": "it asks for another node"},
	{"lock": "leases", "in": told.values(["$POD_NAMESPACE"], [told.namespace]), "if": told.on(["$LEADER_ELECTION_ENABLED"], true)},
	{"events": "", "in": []},
]
