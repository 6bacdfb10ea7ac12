# METADATA
# description: |
#   Where a pod may run, and how many replicas fit there at most. Every bound is an upper one: it takes the
#   nodes to be empty. Nodes are given by their positions in nodes.list.
package lib.scopecheck.platform.room

import data.lib.scopecheck.k8s
import data.lib.scopecheck.platform.nodes
import data.lib.scopecheck.platform.pods
import data.lib.scopecheck.util.collections

# METADATA
# description: The nodes that a pod's selector and node affinity pick.
selected(pod) := _selected[pod.wishes]

# METADATA
# description: The selected nodes whose taints a pod tolerates.
allowed(pod) := _allowed[pod.wishes]

# METADATA
# description: The allowed nodes that a pod can count on. Karpenter cannot count on those that it makes.
usable(pod) := {i | some i in allowed(pod); not nodes.list[i].provisioned} if pods.provisions(pod)

else := allowed(pod)

# METADATA
# description: The NodePools that could make a node for a pod.
allowed_pools(pod) := [pool |
	some pool in nodes.pools
	nodes.selected(pod.wishes, pool)
	nodes.repelling(pod.wishes, pool) == []
	every resource, limit in pool.allocatable {
		object.get(pod.requests, resource, 0) <= limit
	}
]

# METADATA
# description: The allowed NodePools that a pod can wait for. Argo CD cannot wait for one that it has yet to sync.
usable_pools(pod) := [] if {
	pods.provisions(pod)
} else := [pool | some pool in allowed_pools(pod); pool.external] if {
	pods.syncs(pod)
} else := allowed_pools(pod)

# METADATA
# description: The resources of which a node has less than one replica asks for.
lacking(pod, i) := {resource | some resource, asked in pod.requests; asked > supply(i, resource)}

# METADATA
# description: How much of a resource a node has. Undefined where its description does not say.
supply(i, resource) := amount if {
	amount := nodes.list[i].allocatable[resource]
} else := 0 if {
	contains(resource, "/")
	count(nodes.list[i].allocatable) > 0
	not nodes.list[i].planned
}

# METADATA
# description: The bounds on a pod's replicas, each as [most, cause, topology key].
bounds(pod) := union({
	{[sum([n | some n in slots]), _slot_cause(pod), ""]},
	{[_apart(slots, key), "anti-affinity", key] | some key in _anti_affinity_keys(pod)},
	{[_spread(pod, slots, constraint), "spread", constraint.topologyKey] | some constraint in _spreads(pod)},
}) if {
	most := _most_on_a_node(pod)
	candidates := usable(pod) & _keyed(_spread_keys(pod))
	by_size := {size: _slots(pod.requests, most, size) | some size in {_sizes[i] | some i in candidates}}
	slots := {i: by_size[_sizes[i]] | some i in candidates}
}

# METADATA
# description: Whether a pod plainly fits, with a node for each replica. It spares most pods the bounds.
ample(pod) if {
	_spreads(pod) == []
	count(_anti_affinity_keys(pod)) == 0
	count(usable(pod)) >= pod.replicas
	every i in array.slice(sort(usable(pod)), 0, pod.replicas) {
		_slots(pod.requests, 1, i) == 1
	}
}

# For each node, one that is as large. A cluster has few sizes.
_sizes := [_of_size[[node.allocatable, node.planned]] | some node in nodes.list]

_of_size := object.union_n([{[node.allocatable, node.planned]: i} | some i, node in nodes.list])

# Most pods share their wishes, so each node is tried once for each distinct set of them.
_selected := {wishes: {i | some i, node in nodes.list; nodes.selected(wishes, node)} |
	some wishes in {pod.wishes | some pod in pods.list}
}

_allowed := {wishes: {i | some i in picked; nodes.repelling(wishes, nodes.list[i]) == []} | some wishes, picked in _selected}

_slots(requests, most, i) := min({most} | {floor(supply(i, resource) / asked) |
	some resource, asked in object.union(requests, {"pods": 1000})
	asked > 0
})

_most_on_a_node(pod) := 1 if _takes_host_port(pod)

else := pod.replicas

_slot_cause(pod) := "host port" if _takes_host_port(pod)

else := "requests"

_takes_host_port(pod) if pod.spec.containers[_].ports[_].hostPort > 0

_takes_host_port(pod) if {
	pod.spec.hostNetwork == true
	pod.spec.containers[_].ports[_].containerPort
}

_spreads(pod) := [rule | some rule in pod.spec.topologySpreadConstraints; rule.whenUnsatisfiable == "DoNotSchedule"]

_spread_keys(pod) := {rule.topologyKey | some rule in _spreads(pod)}

# The nodes that have all of some labels.
_keyed(keys) := {i |
	some i, _ in nodes.list
	every key in keys {
		_domain(i, key)
	}
}

# A label of unknown value may differ on every node.
_domain(i, key) := nodes.list[i].labels[key]

_domain(i, key) := i if nodes.may_have(nodes.list[i], key)

_anti_affinity_keys(pod) := {term.topologyKey |
	some term in pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution
	_picks(term, pod)
	collections.list(term, "mismatchLabelKeys") == []
	_covers_namespace(term, pod.namespace)
}

_picks(term, pod) if {
	is_object(term.labelSelector)
	count(pod.labels) > 0
	k8s.selects(term.labelSelector, pod.labels)
}

_covers_namespace(term, namespace) if namespace in term.namespaces

_covers_namespace(term, _) if term.namespaceSelector == {}

_covers_namespace(term, _) if {
	collections.list(term, "namespaces") == []
	object.get(term, "namespaceSelector", null) == null
}

# One replica for each domain. A node without the label is in none, and takes all that fit.
_apart(slots, key) := count({_domain(i, key) | some i, n in slots; n > 0}) + sum([n | some i, n in slots; not _domain(i, key)])

# No domain may get more than maxSkew above the emptiest, even where the emptiest can take nothing.
_spread(pod, slots, constraint) := sum([min([fit, least + constraint.maxSkew]) | some fit in fits]) if {
	_picks(constraint, pod)
	count([term | some terms in constraint.labelSelector; some term in terms]) > 0
	not _counts_others(constraint, pod)
	members := collections.group([[_domain(i, constraint.topologyKey), i] | some i in _spread_over(pod, constraint)])
	fits := [sum([slots[i] | some i in domain]) | some domain in members]
	least := min(array.concat(fits, [0 | count(fits) < object.get(constraint, "minDomains", 1)]))
}

_counts_others(constraint, pod) if {
	some other in pods.list
	other.namespace == pod.namespace
	other.id != pod.id
	_picks(constraint, other)
}

_spread_over(pod, constraint) := {i |
	# Planned nodes whose label is unknown may share a domain with a usable one.
	known := {j | some j, node in nodes.list; node.labels[constraint.topologyKey]} | usable(pod)
	some i in intersection({known, _by_affinity(pod, constraint), _by_taints(pod, constraint), _keyed(_spread_keys(pod))})
}

_by_affinity(pod, constraint) := _keyed(set()) if constraint.nodeAffinityPolicy == "Ignore"

else := selected(pod)

_by_taints(pod, constraint) := {i | some i, node in nodes.list; nodes.repelling(pod.wishes, node) == []} if {
	constraint.nodeTaintsPolicy == "Honor"
} else := _keyed(set())
