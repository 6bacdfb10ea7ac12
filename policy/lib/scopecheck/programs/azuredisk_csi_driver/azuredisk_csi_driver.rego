package lib.scopecheck.programs.azuredisk_csi_driver

import data.lib.scopecheck.told

program := {
	"name": "azuredisk-csi-driver",
	"images": ["azuredisk-csi"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/azuredisk-csi-driver",
	"read": ["1.34.5"],
	"files": ["pkg/azuredisk", "pkg/azureutils/azure_disk_utils.go"],
}

needs := [object.union(row, {"optional": true}) | some row in [
	{"verbs": ["get"], "on": ["secrets"], "name": _secret, "in": _secret_namespace, "if": _secret != "", "why": "it prefers the cloud's configuration there to its file"},
	{"verbs": ["get", "patch"], "on": ["nodes"], "if": _untaints, "why": "it takes its not-ready taint off its node"},
	{"verbs": ["get"], "on": ["csinodes.storage.k8s.io"], "if": _untaints, "why": "it waits until its node takes volumes"},
	{"verbs": ["list"], "on": ["volumeattachments.storage.k8s.io"], "if": _on_node == false, "why": "it finds the slots that are in use"},
]]

_secret := told.value(["--cloud-config-secret-name"], "azure-cloud-provider")

_secret_namespace := told.values(["--cloud-config-secret-namespace"], ["kube-system"])

_on_node := told.has(["--nodeid"])

_untaints := told.both(_on_node, told.on(["--remove-not-ready-taint"], true))
