# METADATA
# description: The roles of the input and the built-in ones, with aggregation applied.
package lib.scopecheck.rbac.roles

import data.lib.scopecheck.k8s
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The API groups whose roles and bindings the authorizer reads.
groups := {"rbac.authorization.k8s.io", "authorization.openshift.io"}

# METADATA
# description: The Roles and ClusterRoles of the input, the cluster's among them.
objects := [role | some kind in ["ClusterRole", "Role"]; some role in k8s.of_kind(kind); role.group in groups]

# METADATA
# description: Whether a role is in the input or built in.
exists(id) if _definition(id)

# METADATA
# description: |
#   The rules that a role ends up with. Each has sets of verbs, groups, resources, names and urls,
#   and the id of the role in which it is written (source) with its index there.
rules(id) := written(id) if {
	_definition(id).selectors == []
} else := [rule |
	some source in graph.reachable(_aggregates, {id})
	_keeps_written_rules(source)
	some rule in written(source)
]

# METADATA
# description: The rules written in a role, whatever aggregation makes of them.
written(id) := [{
	"verbs": _texts(rule, "verbs"),
	"groups": _texts(rule, "apiGroups"),
	"resources": _texts(rule, "resources"),
	"names": _texts(rule, "resourceNames"),
	"urls": _texts(rule, "nonResourceURLs"),
	"source": id,
	"index": index,
} |
	some index, rule in _definition(id).rules
	is_object(rule)
]

_texts(rule, key) := {text.of(entry) | some entry in rule[key]}

_definition(id) := {
	"labels": collections.table(role.body, ["metadata", "labels"]),
	"selectors": [selector |
		role.kind == "ClusterRole"
		some selector in role.body.aggregationRule.clusterRoleSelectors
	],
	"rules": collections.list(role.body, "rules"),
} if {
	role := k8s.by_id[id]
	role.group in groups
} else := json.unmarshal(bootstrap.roles[id])

_cluster_roles := {id: _definition(id) |
	some id in (object.keys(bootstrap.roles) | {role.id | some role in objects})
	startswith(id, "ClusterRole/")
}

_aggregates := {id: {member_id |
	some selector in role.selectors
	some member_id, member in _cluster_roles
	member_id != id
	k8s.selects(selector, member.labels)
} |
	some id, role in _cluster_roles
}

# The controller overwrites a role's rules as soon as its members hold any. In a cycle they come back around.
_keeps_written_rules(id) if {
	every member in graph.reachable(_aggregates, {id}) {
		_cannot_replace(member, id)
	}
}

_cannot_replace(member, _) if _cluster_roles[member].rules == []

_cannot_replace(member, id) if id in graph.reachable(_aggregates, {member})
