package lib.scopecheck.programs.csi_provisioner

import data.lib.scopecheck.told

program := {
	"name": "csi-provisioner",
	"images": ["csi-provisioner", "kubernetes-csi/external-provisioner"],
	"sidecar": true,
	"complete": false,
	"source": "https://github.com/kubernetes-csi/external-provisioner",
	"read": ["1.6.0", "2.0.0", "2.0.2", "2.1.0", "3.1.0", "3.4.0", "4.0.0", "5.0.0", "6.3.0"],
	"files": ["cmd/csi-provisioner/csi-provisioner.go", "pkg/capacity/capacity.go", "pkg/features/features.go", "pkg/owner/owner.go"],
}

# Left out: what depends on the driver's capabilities, and what only some claims or classes ask for.
needs contains row if some row in [
	{"verbs": ["list", "watch", "create", "delete"], "on": ["persistentvolumes"], "why": "it makes one for each claim"},
	{"watch": ["persistentvolumeclaims", "storageclasses.storage.k8s.io"], "in": [], "why": "it provisions each claim of its driver's classes"},
	{"verbs": ["update"], "on": ["persistentvolumes"], "since": "3.1.0", "before": "5.0.0", "if": _gate("HonorPVReclaimPolicy", false), "why": "it holds a finalizer on each volume"},
	{"verbs": ["patch"], "on": ["persistentvolumes"], "since": "5.0.0", "if": _gate("HonorPVReclaimPolicy", true), "why": "it holds a finalizer on each volume"},
	{"verbs": ["update"], "on": ["persistentvolumeclaims"], "in": [], "optional": _on_nodes == false, "why": "it marks claims that it clones, or that need another node"},
	{"watch": ["volumeattachments.storage.k8s.io"], "since": "2.0.0", "before": "2.0.2", "why": "it deletes no volume that is attached"},
	{"watch": ["nodes", "csinodes.storage.k8s.io"], "since": "1.5.0", "before": "5.0.0", "optional": true, "if": _places(false), "why": _topology},
	{"watch": ["nodes", "csinodes.storage.k8s.io"], "since": "5.0.0", "optional": true, "if": _places(true), "why": _topology},
	{"watch": ["referencegrants.gateway.networking.k8s.io"], "in": [], "if": _gate("CrossNamespaceVolumeDataSource", false), "why": "CrossNamespaceVolumeDataSource checks them"},
	{"lock": told.value(["--leader-election-type"], "endpoints"), "name": told.unknown, "in": _lock_namespace, "before": "2.0.0", "if": told.on(["--enable-leader-election"], false)},
	{"lock": "leases", "name": told.unknown, "in": _lock_namespace, "if": told.on(["--leader-election"], false)},
	{"events": "", "in": []},
]

needs contains object.union({"in": told.values(["$NAMESPACE"], [told.namespace])}, row) if {
	told.on(["--enable-capacity"], false)
	some row in [
		{"verbs": ["list", "watch", "create", "update", "delete"], "on": ["csistoragecapacities.storage.k8s.io"], "why": "--enable-capacity publishes them"},
		{"watch": ["nodes", "csinodes.storage.k8s.io"], "if": _on_nodes == false, "why": "--enable-capacity finds the topology's segments in them"},
		{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "if": _owner_level != "-1", "why": "--enable-capacity looks up its pod's owner"},
		{"verbs": ["get"], "on": ["replicasets.apps"], "name": told.unknown, "if": _owner_level == "2", "why": "--capacity-ownerref-level=2 looks up its Deployment"},
	]
}

_on_nodes := told.on(["--node-deployment"], false)

_places(by_default) := told.both(true in {_gate("Topology", by_default), told.on(["--strict-topology"], false)}, _on_nodes == false)

_topology := "it places volumes by topology, if the driver has any"

_owner_level := told.value(["--capacity-ownerref-level"], "1")

_lock_namespace := told.values(["--leader-election-namespace"], [told.namespace])

_gate(name, fallback) := told.gate(["--feature-gates"], name, fallback)
