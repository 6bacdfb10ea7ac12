package lib.scopecheck.programs.opentelemetry_collector

import data.lib.scopecheck.told

_rows("k8stagger", settings) := _attribute_rows(settings)

_rows("k8sattributes", settings) := _attribute_rows(settings)

_rows("resourcedetection", settings) := [row | some detector in settings.detectors; some row in _detector_rows(detector, told.at(settings, [detector], {}))]

_attribute_rows(settings) := [
	{"watch": ["pods"], "in": watched, "why": "its k8sattributes processor matches telemetry to pods"},
	{"watch": [resource | some resource, causes in _attribute_sources; count(causes & wanted) > 0], "in": watched, "why": why},
	{"watch": ["namespaces"], "name": "kube-system", "if": "k8s.cluster.uid" in wanted, "why": "its k8sattributes processor takes the cluster's UID from it"},
	object.union(deployment_name, {"if": told.both(names_deployment, from_name != true), "since": "0.78.0", "before": "0.153.0"}),
	object.union(deployment_name, {"if": told.both(names_deployment, from_name == false), "since": "0.153.0", "before": "0.160.0"}),
] if {
	_uses_account(settings)
	not settings.passthrough
	why := "its k8sattributes processor is told to extract their metadata"
	watched := [_expanded(told.at(settings, ["filter", "namespace"], ""))]
	metadata := {name | some name in told.at(settings, ["extract", "metadata"], [])}
	wanted := metadata | {rule.from | some kind in ["labels", "annotations"]; some rule in settings.extract[kind]}

	# It is among the default attributes. Unless it is cut from the ReplicaSet's name, it is read from the ReplicaSet.
	names_deployment := true in {count(metadata) == 0, "k8s.deployment.name" in metadata}
	from_name := told.at(settings, ["extract", "deployment_name_from_replicaset"], null)
	deployment_name := {"watch": ["replicasets.apps"], "in": watched, "optional": count(metadata) == 0, "why": "its k8sattributes processor finds a pod's Deployment through them"}
}

# The attributes, and the sources of labels and annotations, that start an informer.
_attribute_sources := {
	"namespaces": {"namespace"},
	"nodes": {"node", "k8s.node.uid"},
	"replicasets.apps": {"replicaset", "deployment", "k8s.deployment.uid"},
	"deployments.apps": {"deployment"},
	"statefulsets.apps": {"statefulset"},
	"daemonsets.apps": {"daemonset"},
	"jobs.batch": {"job", "cronjob", "k8s.cronjob.uid"},
	"cronjobs.batch": {"cronjob"},
}

_detector_rows("k8snode", settings) := [_own_node] if _uses_account(settings)

_detector_rows("k8s_api", settings) := [_own_node, _cluster_uid(settings)] if _uses_account(settings)

# The detectors below serve one kind of cluster each, and give up quietly on the others.
_detector_rows("kubeadm", settings) := [
	{"verbs": ["get"], "on": ["configmaps"], "name": "kubeadm-config", "in": ["kube-system"], "if": _detects(settings, "k8s.cluster.name"), "optional": true, "why": "its kubeadm detector reads the cluster's name"},
	object.union(_cluster_uid(settings), {"since": "0.121.0"}),
] if {
	_uses_account(settings)
}

_detector_rows("eks", settings) := [
	{"verbs": ["get"], "on": ["configmaps"], "name": "aws-auth", "in": ["kube-system"], "before": "0.125.0", "optional": true, "why": "its eks detector recognises EKS by it"},
	{"verbs": ["get"], "on": ["nodes"], "if": told.at(settings, ["node_from_env_var"], "") != "", "optional": true, "why": "its eks detector reads its node"},
]

_detector_rows("openshift", settings) := [{"verbs": ["get"], "on": ["infrastructures.config.openshift.io/status"], "name": "cluster", "in": [], "optional": true, "why": "its openshift detector reads the platform"}] if {
	not settings.token
}

_own_node := {"verbs": ["get"], "on": ["nodes"], "name": told.unknown, "why": "its resourcedetection processor reads its node"}

_cluster_uid(settings) := {"verbs": ["get"], "on": ["namespaces"], "name": "kube-system", "if": _detects(settings, "k8s.cluster.uid"), "optional": true, "why": "its resourcedetection processor takes the cluster's UID from it"}

_detects(settings, attribute) := told.at(settings, ["resource_attributes", attribute, "enabled"], true)
