package lib.scopecheck.programs.cluster_proportional_autoscaler

import data.lib.scopecheck.corrections
import data.lib.scopecheck.told

program := {
	"name": "cluster-proportional-autoscaler",
	"images": ["cluster-proportional-autoscaler"],
	"derived": "cmd/cluster-proportional-autoscaler",
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/cluster-proportional-autoscaler",
	"read": ["1.9.0", "1.10.0", "1.10.3"],
	"files": ["pkg/autoscaler/k8sclient/k8sclient.go"],
}

needs := array.concat(corrections.applied(_derived, _corrections), _scaling)

_corrections := [
	{"on": ["configmaps"], "set": {"in": _home}},
	{"on": ["configmaps"], "verbs": ["get"], "set": {"name": told.value(["--configmap"], told.unknown)}},
	# It falls back on this group, which no cluster serves any more.
	{"on": ["deployments.extensions/scale", "replicasets.extensions/scale"], "set": {"if": false}},
]

# These are the two unresolved calls.
_scaling := [{"verbs": ["get", "update"], "on": [_scales[kind]], "name": name, "in": _home, "why": "it scales its --target"} |
	some target in told.values(["--target"], [])
	[kind, name] := split(lower(target), "/")
]

_scales := {
	"deployment": "deployments.apps/scale",
	"deployments": "deployments.apps/scale",
	"replicaset": "replicasets.apps/scale",
	"replicasets": "replicasets.apps/scale",
	"replicationcontroller": "replicationcontrollers/scale",
	"replicationcontrollers": "replicationcontrollers/scale",
	"statefulset": "statefulsets.apps/scale",
	"statefulsets": "statefulsets.apps/scale",
}

_home := told.values(["--namespace", "$MY_POD_NAMESPACE"], [told.namespace])
