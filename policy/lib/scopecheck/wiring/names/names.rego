# METADATA
# description: Tells a near miss from an unrelated name, and which objects were written for a workload.
package lib.scopecheck.wiring.names

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.util.text

# METADATA
# description: Whether one name is evidently meant for the other, by a slip of the pen or a different prefix.
near(left, right) if {
	text.typo(left, right)
} else if {
	left != right
	_shared_parts(array.reverse(text.parts(left)), array.reverse(text.parts(right))) >= _enough(left, right)
}

# METADATA
# description: Whether two names are equal or near, or one is the other with a suffix.
related(left, right) if {
	near(left, right)
} else if {
	left != ""
	right != ""
	_shared_parts(text.parts(left), text.parts(right)) == min([count(text.parts(left)), count(text.parts(right))])
}

# METADATA
# description: Whether an object has the name of a workload or of its account, perhaps with a word for its own kind.
named_after(candidate, workload) if {
	count({candidate.name, _stem(candidate.name)} & {workload.name, split(workload.account, "/")[2]}) > 0
}

# METADATA
# description: Whether an object is named after a workload, or labelled as the same component.
meant_for(candidate, workload) if {
	named_after(candidate, workload)
} else if {
	count(_components(candidate) & _components(workload.object)) > 0
}

# METADATA
# description: The first few workloads in a namespace, or anywhere for "", that an object is meant for.
owners(candidate, namespace) := [workloads.list[position] |
	some position in {position |
		some mark in ({candidate.name, _stem(candidate.name)} | _components(candidate))
		some position in _by_mark[concat("/", [namespace, mark])]
	}
]

# METADATA
# description: Whether the component label tells workloads apart, and is not just one more label of the whole chart.
has_components if count(_all_components) > 1

_all_components := {_components(workload.object) | some workload in workloads.list}

_components(held) := {concat(" ", [key, k8s.label(held, key), k8s.label(held, "app.kubernetes.io/instance")]) |
	some key in ["app.kubernetes.io/component", "component"]
	k8s.label(held, key) != ""
}

_by_mark := lookup.index([[concat("/", [namespace, mark]), position] |
	some position, workload in workloads.list
	some mark in ({workload.name, split(workload.account, "/")[2]} | _components(workload.object))
	some namespace in ["", workload.namespace]
])

_stem(name) := regex.replace(name, `[-:.](sa|service-?account|rbac|(cluster)?-?role(-?binding)?|binding|c?rb)$`, "")

# Two parts, or the whole of the shorter name.
_enough(left, right) := min([2, count(text.parts(left)), count(text.parts(right))])

_shared_parts(left, right) := min({i | some i, part in left; right[i] != part} | {count(left), count(right)})
