# METADATA
# description: |
#   What the scheduler sees of each workload: id, application, spec, labels, replicas, requests (in thousandths),
#   and wishes (its selector, node affinity and tolerations).
package lib.scopecheck.platform.pods

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.platform.nodes
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The pods that the default scheduler places by their own spec alone.
list := [pod |
	some pod in array.concat(_of_workloads, _of_prometheus_operator)
	pod.replicas > 0
	text.at(pod.spec, "schedulerName") in {"", "default-scheduler"}
	text.at(pod.spec, "nodeName") == ""
	text.at(pod.spec, "runtimeClassName") == ""
]

# METADATA
# scope: document
# description: Whether a pod is Karpenter's controller.
provisions(pod) if {
	some container in pod.spec.containers
	images.matches("karpenter/controller", container.image)
}

provisions(pod) if {
	pod.kind == "Deployment"
	pod.labels["app.kubernetes.io/name"] == "karpenter"
}

# METADATA
# description: Whether a pod is part of the Argo CD that syncs the input, and so must run before anything in it exists.
syncs(pod) if pod.application in _argo_cd

# METADATA
# description: Whether a pod holds its place, unlike one that runs to completion.
stays(pod) if not pod.kind in {"Job", "CronJob", "ScaledJob"}

_argo_cd := {pod.application |
	some pod in _of_workloads
	pod.labels["app.kubernetes.io/name"] == "argocd-application-controller"
} - {""}

_of_workloads := [_pod(workload.object, workload.pod, workload.template, array.concat(workload.path, ["spec"])) |
	some workload in workloads.list
	not workload.operated
]

# These resources carry a pod's placement fields in their own spec.
_of_prometheus_operator := [_pod(resource, spec, {}, ["spec"]) |
	some kind in ["Alertmanager", "Prometheus", "PrometheusAgent", "ThanosRuler"]
	some resource in k8s.of_kind(kind)
	[resource.group, resource.external] == ["monitoring.coreos.com", false]
	main := {"name": lower(kind), "resources": collections.table(resource.body, ["spec", "resources"])}
	spec := object.union(object.remove(resource.body.spec, {"resources", "initContainers"}), {"containers": [main]})
]

_pod(maker, spec, template, path) := {
	"id": maker.id,
	"kind": maker.kind,
	"namespace": maker.namespace,
	"application": argo.application_of(maker),
	"spec": spec,
	"path": path,
	"labels": collections.table(template, ["metadata", "labels"]),
	"replicas": _replicas(maker),
	"requests": _requests(spec),
	"wishes": {
		"selector": collections.table(spec, "nodeSelector"),
		"terms": collections.list(spec, ["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"]),
		"tolerations": collections.list(spec, "tolerations"),
	},
}

_replicas(maker) := least if {
	least := max({object.get(scaler.body.spec, "minReplicas", 1) |
		some scaler in k8s.of_kind("HorizontalPodAutoscaler")
		k8s.id(scaler.body.spec.scaleTargetRef.kind, scaler.namespace, scaler.body.spec.scaleTargetRef.name) == maker.id
	})
	is_number(least)
} else := maker.body.spec.replicas if {
	is_number(maker.body.spec.replicas)
} else := 1

# Sidecars run beside all that starts after them, and other init containers alone.
_requests(spec) := object.union(by_containers, nodes.amounts(collections.table(spec, ["resources", "requests"]))) if {
	first := [[_asked(init), text.at(init, "restartPolicy") == "Always"] | some init in collections.list(spec, "initContainers")]
	lasting := array.concat([_asked(container) | some container in collections.list(spec, "containers")], _sidecars(first))
	stages := array.concat([lasting], [array.concat(_sidecars(array.slice(first, 0, i)), [entry[0]]) | some i, entry in first])
	by_containers := {resource: max([sum([asked[resource] | some asked in stage]) | some stage in stages]) |
		some resource in {name | some stage in stages; some asked in stage; some name, _ in asked}
	}
}

_sidecars(entries) := [asked | some [asked, true] in entries]

# A limit stands for a request that is left out.
_asked(container) := object.union(
	nodes.amounts(collections.table(container, ["resources", "limits"])),
	nodes.amounts(collections.table(container, ["resources", "requests"])),
)
