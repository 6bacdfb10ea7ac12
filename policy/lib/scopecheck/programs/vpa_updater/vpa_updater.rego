package lib.scopecheck.programs.vpa_updater

import data.lib.scopecheck.told

program := {
	"name": "vpa-updater",
	"images": ["vpa-updater"],
	"rebuilds": ["vertical-pod-autoscaler-updater"],
	"complete": true,
	"source": "https://github.com/kubernetes/autoscaler",
	"read": ["0.13.0", "1.0.0", "1.2.0", "1.4.0", "1.6.0", "1.7.1"],
	"files": ["vertical-pod-autoscaler/pkg/updater", "vertical-pod-autoscaler/pkg/target", "vertical-pod-autoscaler/pkg/utils/status"],
}

needs := [
	{"watch": ["verticalpodautoscalers.autoscaling.k8s.io", "pods"], "in": _watched, "why": "it compares pods with their recommendations"},
	{"watch": _targets, "in": [], "before": "1.6.0", "why": "it finds the pods of a target, and their limits"},
	{"watch": _targets, "in": _watched, "since": "1.6.0", "why": "it finds the pods of a target, and their limits"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": _watched, "why": "it evicts pods whose requests are off"},
	{"verbs": ["patch"], "on": ["pods", "pods/resize"], "in": _watched, "since": "1.4.0", "if": _in_place, "optional": true, "why": "it resizes pods in place"},
	{
		"verbs": ["get"], "on": ["leases.coordination.k8s.io"], "name": told.value(["--admission-controller-status-lease-name"], "vpa-admission-controller"),
		"in": told.values(["--admission-controller-status-lease-namespace", "$NAMESPACE"], ["kube-system"]),
		"if": told.on(["--use-admission-controller-status"], true), "why": "it evicts only while the admission controller is up",
	},
	{
		"lock": "leases", "name": told.value(["--leader-elect-resource-name"], "vpa-updater"),
		"in": told.values(["--leader-elect-resource-namespace"], ["kube-system"]), "if": told.on(["--leader-elect"], false),
	},
	{"events": "", "in": _watched},
]

_targets := ["daemonsets.apps", "deployments.apps", "replicasets.apps", "statefulsets.apps", "replicationcontrollers", "jobs.batch", "cronjobs.batch", "limitranges"]

_watched := told.values(["--vpa-object-namespace"], [])

_in_place := told.gate(["--feature-gates"], "InPlaceOrRecreate", false)
