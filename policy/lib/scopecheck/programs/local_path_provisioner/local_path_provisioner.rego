package lib.scopecheck.programs.local_path_provisioner

import data.lib.scopecheck.told

program := {
	"name": "local-path-provisioner",
	"images": ["rancher/local-path-provisioner"],
	"complete": true,
	"source": "https://github.com/rancher/local-path-provisioner",
	"read": ["0.0.24", "0.0.37"],
	"files": ["main.go", "provisioner.go"],
}

needs := [
	{"verbs": ["list", "watch", "create", "delete"], "on": ["persistentvolumes"], "why": "it makes one for each claim"},
	{"watch": ["persistentvolumeclaims", "storageclasses.storage.k8s.io"], "in": [], "why": "it provisions each claim of its classes"},
	{"verbs": ["get"], "on": ["nodes"], "why": "it reads the node that a claim was scheduled to"},
	{"verbs": ["get", "create", "delete"], "on": ["pods"], "in": _home, "why": "a pod makes and removes each volume's folder"},
	{"verbs": ["get"], "on": ["pods/log"], "in": _home, "optional": true, "why": "it logs what that pod said"},
	{
		"verbs": ["get"], "on": ["configmaps"], "name": told.value(["--configmap-name"], "local-path-config"), "in": _home,
		"if": told.both(told.has(["--config"]), told.has(["--helper-pod-file"])) == false, "why": "it reads its configuration and its helper's pod there",
	},
	{"events": "", "in": []},
]

_home := told.values(["--namespace", "$POD_NAMESPACE"], ["local-path-storage"])
