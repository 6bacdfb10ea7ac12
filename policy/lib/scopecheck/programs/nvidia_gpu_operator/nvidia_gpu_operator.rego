package lib.scopecheck.programs.nvidia_gpu_operator

import data.lib.scopecheck.told

program := {
	"name": "nvidia-gpu-operator",
	"images": ["nvidia/gpu-operator"],
	"rebuilds": ["gpu-operator"],
	"commands": ["", "gpu-operator"],
	"complete": false,
	"source": "https://github.com/NVIDIA/gpu-operator",
	"read": ["24.9.0", "25.10.0", "26.7.0"],
	"files": ["cmd/gpu-operator/main.go", "controllers"],
}

# Left out: the operands that a ClusterPolicy switches on, with what their roles grant, and the drain before a driver's upgrade.
needs := [
	{"watch": ["clusterpolicies.nvidia.com", "nvidiadrivers.nvidia.com", "nodes"], "in": [], "why": "it reconciles its policies for each node"},
	{"watch": ["gpuclusters.nvidia.com"], "in": [], "since": "26.7.0", "why": "it reconciles GPUClusters"},
	{"verbs": ["update"], "on": ["clusterpolicies.nvidia.com/status"], "in": [], "why": "it reports on its policy"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["daemonsets.apps"], "in": told.values(["$OPERATOR_NAMESPACE"], [told.namespace]), "why": "it runs its operands in them"},
	{"lock": "leases", "name": "53822513.nvidia.com", "in": told.values(["--leader-elect-namespace"], [told.namespace]), "if": told.on(["--leader-elect"], false)},
]
