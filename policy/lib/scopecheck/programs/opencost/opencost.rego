package lib.scopecheck.programs.opencost

import data.lib.scopecheck.told

program := {
	"name": "opencost",
	"images": ["opencost/opencost"],
	"complete": false,
	"source": "https://github.com/opencost/opencost",
	"read": ["1.112.0"],
	"files": ["pkg/clustercache", "pkg/costmodel"],
}

needs := [
	{"watch": _kinds, "in": [], "why": "it prices what runs"},
	{"verbs": ["get", "list", "watch"], "on": ["configmaps"], "in": [told.unknown], "why": "it follows its price lists"},
]

_kinds := [
	"namespaces", "nodes", "pods", "services", "persistentvolumes", "persistentvolumeclaims", "replicationcontrollers",
	"daemonsets.apps", "deployments.apps", "statefulsets.apps", "replicasets.apps", "jobs.batch",
	"storageclasses.storage.k8s.io", "poddisruptionbudgets.policy",
]
