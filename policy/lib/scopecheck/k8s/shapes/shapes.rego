# METADATA
# description: Finds the fields of a built-in workload whose form would hide it, or its needs, from every rule.
package lib.scopecheck.k8s.shapes

import data.lib.scopecheck.k8s

# METADATA
# description: Each fault, as the object's id and a clause.
faults := _misshapen | _misnamed

_misshapen := {[maker.id, clause] |
	some maker in k8s.objects
	path := _pod_paths[maker.kind]
	maker.group in {"", "apps", "batch", "extensions"}
	some clause in _clauses(object.get(maker.body, path, null), concat(".", path))
}

_misnamed := {[maker.id, "it has containers, but its kind is not Pod"] |
	some maker in k8s.objects
	maker.body.spec.containers
	maker.group == ""
	maker.kind != "Pod"
}

_in_template := ["spec", "template", "spec"]

_pod_paths := {
	"CronJob": ["spec", "jobTemplate", "spec", "template", "spec"],
	"DaemonSet": _in_template,
	"Deployment": _in_template,
	"Job": _in_template,
	"Pod": ["spec"],
	"ReplicaSet": _in_template,
	"ReplicationController": _in_template,
	"StatefulSet": _in_template,
}

_clauses(pod, at) := [sprintf("%s.%s", [at, clause]) | some clause in array.concat(_in_pod(pod), _in_containers(pod))] if {
	is_array(pod.containers)
} else := [sprintf("it has no list at %s.containers", [at])]

_in_pod(pod) := [sprintf("%s is not a list", [key]) |
	some key in ["initContainers", "volumes"]
	not type_name(object.get(pod, key, null)) in {"array", "null"}
]

_in_containers(pod) := [sprintf("%s[%d]%s", [list, i, clause]) |
	some list in ["initContainers", "containers"]
	is_array(pod[list])
	some i, container in pod[list]
	some clause in _in_container(container)
]

_in_container(container) := [sprintf(".%s is not a list", [key]) |
	some key, value in object.filter(container, ["command", "args", "env", "envFrom", "volumeMounts"])
	not type_name(value) in {"array", "null"}
] if {
	is_object(container)
} else := [" is not a mapping" | container != null]
