# METADATA
# description: |
#   The node monitor's shape: a DaemonSet that is told its node's name, and whose author let it list pods beyond its own
#   namespace. A node's pods lie in every namespace, so it lists them cluster-wide. One that only ever lists pods in its
#   own namespace is looking for its peers.
package lib.scopecheck.needs.monitor

import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections

# METADATA
# description: Whether a workload has the shape, in this render or by what another setting grants it.
shaped(workload) if {
	count(_places(workload) - {workload.namespace}) > 0
} else if {
	count(_sought(workload) & _shown_elsewhere) > 0
}

# METADATA
# description: What the shape needs.
row(workload) := {
	"verbs": ["list"],
	"on": ["pods"],
	"in": [],
	"why": concat("", array.concat(
		["it is a node monitor: it runs on every node and is told its node's name"],
		[", and another setting lets it list pods cluster-wide" | count(_sought(workload) & _shown_elsewhere) > 0],
	)),
}

# METADATA
# description: What this render shows of its monitors, for the driver to hand to other renders as input.context.evidence.
shown := {sign | some workload in workloads.list; some sign in _shown_by(workload)}

# METADATA
# description: The evidence that would make monitors of further workloads.
wanted := {sign | some workload in workloads.list; not shaped(workload); some sign in _sought(workload)}

# Where a DaemonSet that is told its node's name may list pods. "" is everywhere.
_places(workload) := {grant.namespace | some grant in _listing(workload)}

_listing(workload) := [grant |
	workload.kind == "DaemonSet"
	_knows_its_node(workload)
	some grant in rbac.allowing(workload.account, requests.resource({"list"}, "", "pods", "", told.unknown))
]

_knows_its_node(workload) if {
	some container in workload.containers
	some variable in container.env
	variable.valueFrom.fieldRef.fieldPath == "spec.nodeName"
}

# A wide grant beside the narrow one may serve a feature of its own, so it speaks only for a pod that is told the same.
_shown_by(workload) := {_sign(workload, told.pick(workload.namespace in _places(workload), _orders(workload), "")) |
	some grant in _listing(workload)
	grant.namespace == ""
	"pods" in grant.rule.resources # An opt-in for everything says nothing of pods.
}

_sought(workload) := {_sign(workload, orders) |
	_places(workload) == {workload.namespace}
	some orders in ["", _orders(workload)]
}

_sign(workload, orders) := concat(" ", ["monitor", workload.id, orders])

_orders(workload) := crypto.sha256(json.marshal([object.filter(container, {"command", "args", "env"}) |
	some container in workload.containers
]))

_shown_elsewhere := _shown_before | {sign | some sign in collections.list(input, ["context", "evidence"])}

default _shown_before := set()

_shown_before := signs if {
	signs := shown with input as input.previous
}
