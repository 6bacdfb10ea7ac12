# METADATA
# title: No node can take a workload's pods
# description: |
#   It fails when the cluster's Nodes and NodePools cannot meet a pod's selector, affinity, tolerations or requests,
#   or are too few for its anti-affinity or spread, and when Karpenter could run only on nodes that it makes.
#   It warns when a critical pod must wait for Karpenter, and when the fixed nodes could not spare one of theirs.
#   But for Karpenter's case it needs Nodes, from --cluster or from Terraform.
# custom:
#   fix: Loosen the pod's constraints, or add nodes that meet them.
#   hosts: [driver, conftest]
#   only_with: [kind.Node, kind.NodePool, context.applications, app.karpenter]
package lib.scopecheck.rules.unschedulable

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.platform.nodes
import data.lib.scopecheck.platform.pods
import data.lib.scopecheck.platform.room
import data.lib.scopecheck.util.text

group := "scheduling"

findings contains {
	"level": "failure",
	"object": pod.id,
	"summary": sprintf("%s makes nodes, but can run only on nodes that it makes", [text.label(pod.id)]),
	"fix": "let it run on a node group that Karpenter does not manage",
	"key": "provisioner",
	"at": finding.place(pod.id, pod.path),
} if {
	some pod in pods.list
	_deadlocked(pod)
}

findings contains {
	"level": _level(pod),
	"object": pod.id,
	"summary": concat(" ", [text.label(pod.id), obstacle.text]),
	"notes": _pool_notes(pod),
	"fix": obstacle.fix,
	"key": "nodes",
	"at": finding.place(pod.id, array.concat(pod.path, [obstacle.field])),
} if {
	some i, obstacle in _obstacles
	pod := pods.list[i]
	room.usable_pools(pod) == []
	not _deadlocked(pod)
}

findings contains {
	"level": "warning",
	"object": pod.id,
	"summary": sprintf("%s is critical, yet stays Pending until Karpenter has made a node", [text.label(pod.id)]),
	"notes": [finding.note("now", concat(" ", ["it", obstacle.text]))],
	"fix": obstacle.fix,
	"key": "waits",
	"at": finding.place(pod.id, pod.path),
} if {
	some i, obstacle in _obstacles
	pod := pods.list[i]
	pod.spec.priorityClassName in {"system-cluster-critical", "system-node-critical"}
	obstacle.field == "tolerations"
	room.usable_pools(pod) != []
}

findings contains _crowding(_level(crowd.largest), crowd, "which is too much", "capacity") if {
	some crowd in _crowds(_confined)
	crowd.asked > sum(crowd.supplies)
}

findings contains _crowding("warning", crowd, _tightness(crowd), "headroom") if {
	not _overfull
	some crowd in _crowds(_confined | _tolerating)
}

# A fifth of each node is left for DaemonSets and for add-ons that the input does not show.
_tightness(crowd) := "which leaves no room to lose or upgrade one" if {
	count(nodes.pools) > 0
	count(crowd.supplies) > 1
	crowd.asked > 0.8 * (sum(crowd.supplies) - max(crowd.supplies))
} else := "which leaves little for the cluster's own pods" if {
	crowd.asked > 0.8 * sum(crowd.supplies)
}

_deadlocked(pod) if {
	pods.provisions(pod)
	not nodes.selected(pod.wishes, nodes.any_fixed)
}

_deadlocked(pod) if {
	pods.provisions(pod)
	count(nodes.list) > 0
	count(room.usable(pod)) == 0
	count(room.allowed(pod)) + count(room.allowed_pools(pod)) > 0
	not _undescribed
}

_obstacles := {i: _obstacle(pod) | some i, pod in _judged; not room.ample(pod)}

_judged := {i: pod | count(nodes.list) > 0; not _undescribed; some i, pod in pods.list; pod.kind != "DaemonSet"}

_undescribed if nodes.list[_].uncertain

_obstacle(pod) := _stuck("fits no node: none meets its nodeSelector and node affinity", "nodeSelector", _relabel) if {
	count(room.selected(pod)) == 0
} else := _stuck(concat(" ", ["fits no node: it does not tolerate", text.series(taints)]), "tolerations", "add the toleration") if {
	count(room.allowed(pod)) == 0
	taints := {_taint(taint) | some i in room.selected(pod); some taint in nodes.repelling(pod.wishes, nodes.list[i])}
} else := _stuck(sprintf("fits no node: it requests %s, more than any has", [text.series(short)]), "containers", _resize) if {
	every i in room.usable(pod) {
		count(room.lacking(pod, i)) > 0
	}
	short := {_amount(resource, pod.requests[resource]) | some i in room.usable(pod); some resource in room.lacking(pod, i)}
} else := _too_few(pod, min(room.bounds(pod)))

_too_few(pod, [most, cause, key]) := _stuck(
	sprintf("has room for %d of its %d replicas: %s", [most, pod.replicas, replace(_causes[cause][0], "KEY", key)]),
	_causes[cause][1],
	_causes[cause][2],
) if {
	most < pod.replicas
}

_relabel := "correct them, or label a node"

_resize := "lower the requests, or add larger nodes"

_causes := {
	"anti-affinity": ["its anti-affinity allows one for each KEY", "affinity", "make the anti-affinity preferred, or run fewer replicas"],
	"host port": ["its host port allows one on each node that can take it", "containers", "drop the host port, or run fewer replicas"],
	"requests": ["the nodes that it may use hold no more", "containers", "lower the requests, or add nodes"],
	"spread": ["it must spread over KEY, and too few nodes can take it", "topologySpreadConstraints", "use ScheduleAnyway, or add nodes"],
}

_stuck(words, field, fix) := {"text": words, "field": field, "fix": fix}

_taint(taint) := concat(":", [trim_suffix(concat("=", [taint.key, text.at(taint, "value")]), "="), taint.effect])

_amount(resource, amount) := sprintf("%vm of cpu", [amount]) if {
	resource == "cpu"
} else := sprintf("%vMi of %s", [round(amount / 1048576000), resource]) if {
	resource in {"memory", "ephemeral-storage"}
} else := sprintf("%v of %s", [amount / 1000, resource])

_pool_notes(pod) := [] if {
	count(nodes.pools) == 0
} else := [finding.note("pools", "no NodePool fits it either")] if {
	room.allowed_pools(pod) == []
} else := [finding.note("pools", "a NodePool would fit it, but Argo CD and Karpenter must run before there is one")]

_level(pod) := "warning" if _may_grow(pod)

else := "failure"

# Nodes may come that the input does not describe.
_may_grow(_) if {
	not nodes.list[0].planned
	some other in pods.list
	images.matches("cluster-autoscaler", other.spec.containers[0].image)
}

_may_grow(pod) if {
	_has_unseen_pools
	not pods.provisions(pod)
	not pods.syncs(pod)
}

_has_unseen_pools if {
	count(nodes.pools) == 0
	some node in nodes.list
	_hints_at_karpenter(node)
}

_has_unseen_pools if {
	count(nodes.pools) == 0
	some application in argo.applications
	some chart in application.absent
	regex.match(`karpenter|autoscaler|node-?pool`, chart)
}

_hints_at_karpenter(node) if node.provisioned

_hints_at_karpenter(node) if {
	node.planned
	contains(json.marshal([node.group, node.labels]), "karpenter")
}

# The pods that fit one by one, and that only these nodes can take.
_confined := {i | some i in _fitting; room.usable_pools(pods.list[i]) == []}

# A toleration puts a pod on the fixed nodes for as long as there are no others.
_tolerating := {i | some i in _fitting; every j in room.usable(pods.list[i]) { nodes.list[j].taints != [] }}

_fitting := {i | some i, pod in _judged; pods.stays(pod); not _obstacles[i]}

_overfull if {
	some crowd in _crowds(_confined)
	crowd.asked > sum(crowd.supplies)
}

# For each set of nodes that some pod is held to, and each resource: what the pods within it ask for.
_crowds(members) := [{
	"nodes": held,
	"resource": resource,
	"asked": sum([share | some [share, _] in shares]),
	"supplies": supplies,
	"largest": pods.list[max(shares)[1]],
	"workloads": [pods.list[i].id | some [_, i] in shares],
} |
	places := {i: room.usable(pods.list[i]) | some i in members}
	some held in {place | some place in places}
	some resource in ["cpu", "memory"]
	supplies := [room.supply(j, resource) | some j in held]
	count(supplies) == count(held)
	shares := [[pods.list[i].requests[resource] * pods.list[i].replicas, i] | some i, place in places; count(place - held) == 0]
]

_crowding(level, crowd, verdict, key) := {
	"level": level,
	"object": crowd.largest.id,
	"summary": sprintf("%s %s %s on %s with %s, %s", [
		text.label(crowd.largest.id), _request(count(crowd.workloads) - 1), _amount(crowd.resource, crowd.asked),
		_counted(count(crowd.nodes), "node"), _amount(crowd.resource, sum(crowd.supplies)), verdict,
	]),
	"notes": [finding.note("nodes", text.series({text.first([nodes.list[i].group, nodes.list[i].name]) | some i in crowd.nodes}))],
	"fix": "use larger nodes or more of them, or let some of the workloads run elsewhere",
	"key": concat(" ", [key, crowd.resource]),
	"workloads": crowd.workloads,
}

_request(0) := "requests"

_request(others) := sprintf("and %s request", [_counted(others, "other workload")]) if others > 0

_counted(1, noun) := concat(" ", ["1", noun])

_counted(total, noun) := sprintf("%d %ss", [total, noun]) if total != 1
