# METADATA
# description: |
#   Where pods can run: the cluster's Nodes and Karpenter's NodePools. Both have name, group, labels, taints,
#   allocatable (in thousandths), requirements, and open: a pattern of the labels that they may have unseen.
package lib.scopecheck.platform.nodes

import data.lib.scopecheck.k8s
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The Nodes. One that Karpenter made is provisioned, and one that Terraform describes is planned.
list := [_node(node) | some node in k8s.of_kind("Node"); node.group == ""; node.external]

# METADATA
# description: The NodePools. One that the cluster holds already is external.
pools := [_pool(pool) | some pool in k8s.of_kind("NodePool"); pool.group == "karpenter.sh"]

# METADATA
# description: A node of which nothing is known, except that Karpenter did not make it.
any_fixed := {"name": "", "labels": {}, "taints": [], "requirements": [], "open": "^", "closed": `^karpenter\.(sh/(nodepool|capacity-type|provisioner-name|registered|initialized)$|k8s\.aws/)`}

# METADATA
# description: Whether a node meets a pod's nodeSelector and required node affinity.
selected(wishes, node) if {
	every key, value in wishes.selector {
		_meets(node, key, "In", [text.of(value)])
	}
	_meets_a_term(node, wishes.terms)
}

# METADATA
# description: The taints of a node that keep a pod off it.
repelling(wishes, node) := [taint | some taint in node.taints; not _tolerated(taint, wishes.tolerations)]

# METADATA
# description: Whether a node may have a label that is not among its known ones.
may_have(node, key) if {
	not node.labels[key]
	regex.match(node.open, key)
	not regex.match(node.closed, key)
}

# METADATA
# description: Quantities such as 100m or 1Gi, by resource, in thousandths. What is not a quantity is left out.
amounts(quantities) := {resource: round(units.parse(text.of(quantity)) * 1000) | some resource, quantity in quantities}

_node(node) := {
	"name": node.name,
	"group": text.first(array.concat([planned], [k8s.label(node, key) | some key in _group_labels])),
	"labels": {key: text.of(value) | some key, value in node.body.metadata.labels},
	"taints": _hard(array.concat(collections.list(node.body, ["spec", "taints"]), [_cordon | node.body.spec.unschedulable == true])),
	"allocatable": amounts(collections.table(node.body, ["status", "allocatable"])),
	"requirements": [],
	"open": told.pick(planned == "", _set_by_kubelet, `(^|\.)(kubernetes\.io|k8s\.io|k8s\.aws|amazonaws\.com|aws\.com)/`),
	"closed": `^(karpenter\.|node-role\.)`,
	"planned": planned != "",
	"provisioned": k8s.label(node, "karpenter.sh/nodepool") != "",
	"uncertain": k8s.annotation(node, "scopecheck/uncertain") == "true",
} if {
	planned := k8s.annotation(node, "scopecheck/node-group")
}

_pool(pool) := {
	"name": pool.name,
	"group": pool.name,
	"labels": object.union(
		{key: text.of(value) | some key, value in pool.body.spec.template.metadata.labels},
		{"karpenter.sh/nodepool": pool.name},
	),
	"taints": _hard(collections.list(pool.body, ["spec", "template", "spec", "taints"])),
	"allocatable": amounts(collections.table(pool.body, ["spec", "limits"])),
	"requirements": collections.list(pool.body, ["spec", "template", "spec", "requirements"]),
	"open": `(^|\.)(kubernetes\.io|k8s\.io|k8s\.aws|amazonaws\.com|aws\.com|azure\.com|karpenter\.sh)/`,
	"closed": `^(eks\.amazonaws\.com/nodegroup$|node-role\.)`,
	"external": pool.external,
}

_group_labels := ["eks.amazonaws.com/nodegroup", "cloud.google.com/gke-nodepool", "kubernetes.azure.com/agentpool", "karpenter.sh/nodepool"]

# Every real node has these, though a hand-written one may leave them out.
_set_by_kubelet := `^kubernetes\.io/(os|arch)$`

_cordon := {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}

_hard(taints) := [taint | some taint in taints; taint.effect in {"NoSchedule", "NoExecute"}]

_tolerated(taint, tolerations) if {
	some toleration in tolerations
	text.at(toleration, "effect") in {"", taint.effect}
	text.at(toleration, "key") in {"", taint.key}
	_tolerates_value(toleration, text.at(taint, "value"))
}

_tolerates_value(toleration, _) if toleration.operator in {"Exists", "Gt", "Lt"}

_tolerates_value(toleration, value) if text.at(toleration, "value") == value

_meets_a_term(_, []) := true

_meets_a_term(node, terms) if {
	some term in terms
	expressions := collections.list(term, "matchExpressions")
	fields := collections.list(term, "matchFields")
	count(expressions) + count(fields) > 0
	every wish in expressions {
		_meets(node, wish.key, wish.operator, _values(wish))
	}
	every wish in fields {
		_is_named(node, wish)
	}
}

_is_named(node, _) if node.name == ""

_is_named(node, wish) if _holds(node.name, wish.operator, _values(wish))

_values(wish) := [text.of(value) | some value in collections.list(wish, "values")]

_meets(node, key, operator, values) if _holds(node.labels[key], operator, values)

_meets(node, key, operator, values) if {
	not node.labels[key]
	_meets_unlabelled(node, [required | some required in node.requirements; required.key == key], {
		"key": key,
		"operator": operator,
		"values": values,
	})
}

_meets_unlabelled(_, [], wish) if wish.operator in {"NotIn", "DoesNotExist"}

_meets_unlabelled(node, [], wish) if may_have(node, wish.key)

# A NodePool can make a node with any value that its requirements and the pod both allow.
_meets_unlabelled(_, requirements, wish) if {
	count(requirements) > 0
	all_of := array.concat(requirements, [wish])
	listed := {value | some term in all_of; term.operator == "In"; some value in _values(term)}
	some value in ((listed | {null}) | {told.unknown | count(listed) == 0})
	every term in all_of {
		_allows(value, term.operator, _values(term))
	}
}

_allows(null, operator, _) if operator in {"NotIn", "DoesNotExist"}

_allows(value, operator, _) if {
	value == told.unknown
	operator != "DoesNotExist"
}

_allows(value, operator, values) if {
	value != null
	_holds(value, operator, values)
}

_holds(value, "In", values) if value in values

_holds(value, "NotIn", values) if not value in values

_holds(_, "Exists", _) := true

_holds(value, "Gt", values) if to_number(value) > to_number(values[0])

_holds(value, "Lt", values) if to_number(value) < to_number(values[0])
