package lib.scopecheck.programs.vpa_recommender

import data.lib.scopecheck.told

program := {
	"name": "vpa-recommender",
	"images": ["vpa-recommender"],
	"rebuilds": ["vertical-pod-autoscaler-recommender"],
	"complete": true,
	"source": "https://github.com/kubernetes/autoscaler",
	"read": ["0.13.0", "1.0.0", "1.2.0", "1.3.0", "1.5.0", "1.7.1"],
	"files": ["vertical-pod-autoscaler/pkg/recommender", "vertical-pod-autoscaler/pkg/target", "vertical-pod-autoscaler/pkg/utils/vpa/api.go"],
}

needs := [
	{"watch": [_autoscalers, "pods"], "in": _watched, "why": "it recommends resources for the pods of each VerticalPodAutoscaler"},
	{"watch": ["daemonsets.apps", "deployments.apps", "replicasets.apps", "statefulsets.apps", "replicationcontrollers", "jobs.batch", "cronjobs.batch"], "in": _watched, "why": "it finds the pods of a target"},
	{"verbs": ["patch"], "on": [_autoscalers], "in": _watched, "before": "1.0.0", "why": "it publishes its recommendations"},
	{"verbs": ["patch"], "on": [concat("/", [_autoscalers, "status"])], "in": _watched, "since": "1.0.0", "why": "it publishes its recommendations"},
	{"verbs": ["list"], "on": ["pods.metrics.k8s.io"], "in": _watched, "if": told.on(["--use-external-metrics"], false) == false, "why": "it reads what pods use"},
	{"unchecked": "the external metrics that it reads", "if": told.on(["--use-external-metrics"], false)},
	{"verbs": ["list", "create", "patch"], "on": [_checkpoints], "in": _watched, "if": _saves, "why": "it keeps its history in them"},
	{"watch": [_checkpoints], "in": _watched, "since": "1.5.0", "why": "it waits for an informer on them, wherever it keeps its history"},
	{"verbs": ["delete"], "on": [_checkpoints], "in": _watched, "if": _saves, "optional": true, "why": "it removes stale checkpoints"},
	{"verbs": ["list"], "on": ["namespaces"], "if": _saves, "optional": true, "why": "it looks for stale checkpoints in each"},
	{"verbs": ["watch"], "on": ["events"], "in": _watched, "optional": true, "why": "it learns of pods that were evicted for their memory"},
	{"lock": "leases", "name": told.value(["--leader-elect-resource-name"], "vpa-recommender"), "in": _lock_namespace, "since": "1.2.0", "before": "1.3.0", "if": _elects},
	{"lock": "leases", "name": told.value(["--leader-elect-resource-name"], "vpa-recommender-lease"), "in": _lock_namespace, "since": "1.3.0", "if": _elects},
]

_autoscalers := "verticalpodautoscalers.autoscaling.k8s.io"

_checkpoints := "verticalpodautoscalercheckpoints.autoscaling.k8s.io"

_watched := told.values(["--vpa-object-namespace"], [])

_saves := told.value(["--storage"], "") != "prometheus"

_elects := told.on(["--leader-elect"], false)

_lock_namespace := told.values(["--leader-elect-resource-namespace"], ["kube-system"])
