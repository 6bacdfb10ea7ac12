# METADATA
# description: |
#   What the objects under test name and cannot do without. A reference has from (an id), application, path,
#   kind, namespace, name, id (of what it names), and keys.
package lib.scopecheck.platform.references

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: Every reference that is not marked optional.
list := [reference | some reference in _every; not reference.optional]

# METADATA
# description: The ids of all that is named, optional or not.
targets := {reference.id | some reference in _every}

_every := [reference |
	some part in [_to_volumes, _to_variables, _to_priority_classes, _to_storage_classes, _to_node_classes]
	some reference in part
	not reference.name in {"", "-"}
]

_to_volumes := [_to_data(workload, ["volumes", i], kind, source) |
	some workload in workloads.list
	some i, volume in workload.pod.volumes
	_is_mounted(workload, volume.name)
	some holder in array.concat([volume], collections.list(volume, ["projected", "sources"]))
	some field, kind in {"secret": "Secret", "configMap": "ConfigMap"}
	source := holder[field]
]

_to_variables := [_to_data(workload, [containers, i, field, j], kind, source) |
	some workload in workloads.list
	some containers in ["initContainers", "containers"]
	some i, container in workload.pod[containers]
	some field in ["env", "envFrom"]
	some j, entry in container[field]
	some key, source in object.get(entry, "valueFrom", entry)
	kind := _variable_sources[key]
]

_variable_sources := {"secretKeyRef": "Secret", "secretRef": "Secret", "configMapKeyRef": "ConfigMap", "configMapRef": "ConfigMap"}

_to_priority_classes := [_to_class(workload.object, array.concat(workload.path, ["spec", "priorityClassName"]), "PriorityClass") |
	some workload in workloads.list
]

_to_storage_classes := [_to_class(holder, array.concat(claim, ["spec", "storageClassName"]), "StorageClass") |
	some kind in ["PersistentVolumeClaim", "StatefulSet", "Alertmanager", "Prometheus", "ThanosRuler"]
	some holder in k8s.of_kind(kind)
	not holder.external
	some claim in array.concat(
		[[], ["spec", "storage", "volumeClaimTemplate"]],
		[["spec", "volumeClaimTemplates", i] | some i, _ in holder.body.spec.volumeClaimTemplates],
	)
	text.at(holder.body, array.concat(claim, ["spec", "volumeName"])) == ""
]

_to_node_classes := [_to_class(pool, ["spec", "template", "spec", "nodeClassRef", "name"], "EC2NodeClass") |
	some pool in k8s.of_kind("NodePool")
	not pool.external
	object.get(pool.body.spec.template.spec.nodeClassRef, "kind", "EC2NodeClass") == "EC2NodeClass"
]

# The kubelet leaves alone a volume that no container uses.
_is_mounted(workload, name) if workload.containers[_].volumeMounts[_].name == name

_to_data(workload, path, kind, source) := object.union(
	_reference(workload.object, array.flatten([workload.path, "spec", path]), kind, workload.namespace, name),
	{
		"keys": {text.at(item, "key") | some item in array.concat([source], collections.list(source, "items"))} - {""},
		"optional": object.get(source, "optional", false) == true,
	},
) if {
	name := text.first([text.at(source, "secretName"), text.at(source, "name")])
}

_to_class(holder, path, kind) := _reference(holder, path, kind, "", text.at(holder.body, path))

_reference(holder, path, kind, namespace, name) := {
	"from": holder.id,
	"application": argo.application_of(holder),
	"path": path,
	"kind": kind,
	"namespace": namespace,
	"name": name,
	"id": k8s.id(kind, namespace, name),
	"keys": set(),
	"optional": false,
}
