package lib.scopecheck.programs.vpa_admission_controller

import data.lib.scopecheck.told

program := {
	"name": "vpa-admission-controller",
	"images": ["vpa-admission-controller"],
	"rebuilds": ["vertical-pod-autoscaler-admission-controller"],
	"complete": true,
	"source": "https://github.com/kubernetes/autoscaler",
	"read": ["0.13.0", "1.0.0", "1.2.0", "1.6.0", "1.7.1"],
	"files": ["vertical-pod-autoscaler/pkg/admission-controller", "vertical-pod-autoscaler/pkg/target", "vertical-pod-autoscaler/pkg/utils/status"],
}

needs := [
	{"watch": ["verticalpodautoscalers.autoscaling.k8s.io"], "in": _watched, "why": "it gives new pods their recommendations"},
	{"watch": _targets, "in": [], "before": "1.6.0", "why": "it finds the target of a pod, and its limits"},
	{"watch": _targets, "in": _watched, "since": "1.6.0", "why": "it finds the target of a pod, and its limits"},
	{
		"lock": "leases", "name": told.value(["--status-lease-name"], "vpa-admission-controller"),
		"in": told.values(["--status-lease-namespace", "$NAMESPACE"], ["kube-system"]), "why": "it tells the updater that it is up",
	},
	{"verbs": ["create"], "on": [_webhooks], "if": _registers, "why": "it registers its webhook"},
	{"verbs": ["get", "delete"], "on": [_webhooks], "name": "vpa-webhook-config", "if": _registers, "why": "it replaces its webhook on each start"},
	{"verbs": ["patch"], "on": [_webhooks], "name": "vpa-webhook-config", "if": told.both(_registers, told.on(["--reload-cert"], false)), "optional": true, "why": "--reload-cert publishes a new CA"},
]

_targets := ["daemonsets.apps", "deployments.apps", "replicasets.apps", "statefulsets.apps", "replicationcontrollers", "jobs.batch", "cronjobs.batch", "limitranges"]

_webhooks := "mutatingwebhookconfigurations.admissionregistration.k8s.io"

_watched := told.values(["--vpa-object-namespace"], [])

_registers := told.on(["--register-webhook"], true)
