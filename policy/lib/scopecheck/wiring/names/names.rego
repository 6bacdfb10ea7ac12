# METADATA
# description: Tells a near miss from an unrelated name, and which objects were written for a workload.
package lib.scopecheck.wiring.names

import data.lib.scopecheck.k8s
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
	some key in ["app.kubernetes.io/component", "component"]
	k8s.label(candidate, key) != ""
	k8s.label(candidate, key) == k8s.label(workload.object, key)
	k8s.label(candidate, "app.kubernetes.io/instance") == k8s.label(workload.object, "app.kubernetes.io/instance")
}

_stem(name) := regex.replace(name, `[-:.](sa|service-?account|rbac|(cluster)?-?role(-?binding)?|binding|c?rb)$`, "")

# Two parts, or the whole of the shorter name.
_enough(left, right) := min([2, count(text.parts(left)), count(text.parts(right))])

_shared_parts(left, right) := min({i | some i, part in left; right[i] != part} | {count(left), count(right)})
