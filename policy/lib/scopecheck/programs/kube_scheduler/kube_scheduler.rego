package lib.scopecheck.programs.kube_scheduler

import data.lib.scopecheck.told

program := {
	"name": "kube-scheduler",
	"images": ["kube-scheduler"],
	"rebuilds": ["kubernetes-kube-scheduler"],
	"commands": ["", "kube-scheduler"],
	"complete": true,
	"source": "https://github.com/kubernetes/kubernetes",
	"read": ["1.34.3"],
	"files": ["pkg/scheduler/eventhandlers.go"],
}

needs := [{"unchecked": "it takes its credentials from the file in clientConnection.kubeconfig"}] if {
	told.at(_settings, ["clientConnection", "kubeconfig"], "") != ""
} else := [
	{"watch": ["namespaces", "nodes", "pods", "persistentvolumeclaims", "persistentvolumes", "poddisruptionbudgets.policy"], "in": [], "why": "it places pods by them"},
	{"watch": ["replicationcontrollers", "services", "replicasets.apps", "statefulsets.apps"], "in": [], "why": "it spreads the pods that they select"},
	{"watch": _of("storage.k8s.io", ["csidrivers", "csinodes", "csistoragecapacities", "storageclasses"]), "in": [], "why": "it places pods by their volumes"},
	{"watch": ["volumeattachments.storage.k8s.io"], "since": "1.34.0", "why": "it counts each node's volumes"},
	{"watch": _of("resource.k8s.io", ["deviceclasses", "resourceclaims", "resourceslices"]), "in": [], "since": "1.34.0", "if": told.gate(["--feature-gates"], "DynamicResourceAllocation", true), "why": "it allocates devices"},
	{"verbs": ["create"], "on": ["pods/binding"], "in": [], "why": "it binds each pod to a node"},
	{"verbs": ["patch"], "on": ["pods/status"], "in": [], "why": "it says why a pod does not fit"},
	{"verbs": ["delete"], "on": ["pods"], "in": [], "optional": true, "why": "it preempts pods of lower priority"},
	{"verbs": ["update"], "on": ["persistentvolumeclaims", "persistentvolumes"], "in": [], "optional": true, "why": "it binds the claims that wait for their first consumer"},
	{
		"lock": "leases", "name": told.value(["--leader-elect-resource-name"], _election("resourceName", "kube-scheduler")),
		"in": told.values(["--leader-elect-resource-namespace"], [_election("resourceNamespace", "kube-system")]),
		"if": told.on(["--leader-elect"], _election("leaderElect", true)),
	},
	{"delegates": "apiserver", "if": _serves, "optional": true},
	{"watch": ["configmaps"], "name": "extension-apiserver-authentication", "in": ["kube-system"], "if": _serves, "optional": true, "why": "it follows the CAs of its callers"},
	{"events": "events.k8s.io", "in": []},
	{"events": "", "in": []},
	{"unchecked": "its configuration is not among the mounted files", "if": told.both(told.has(["--config"]), _settings == {})},
]

_settings := told.config(told.value(["--config"], ""))

# Where the file is not there, neither is its lock known.
_election(key, fallback) := false if {
	[key, told.has(["--config"]), _settings] == ["leaderElect", true, {}]
} else := told.at(_settings, ["leaderElection", key], fallback)

_serves := told.value(["--secure-port"], "") != "0"

_of(group, kinds) := [concat(".", [kind, group]) | some kind in kinds]
