# METADATA
# description: Bindings whose role is absent, and the role that was rendered in its place.
package lib.scopecheck.wiring.references

import data.lib.scopecheck.k8s
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.construction
import data.lib.scopecheck.wiring.names

# METADATA
# description: Each such binding, with level and, where there is one, the near miss (an id).
dangling := [object.union({"binding": binding}, _evidence(binding, position)) | some position, binding in _unresolved]

# METADATA
# description: The roles under test that no binding refers to, and that feed no aggregated role.
unbound := [role |
	some role in roles.objects
	not role.external
	count(bindings.to_role(role.id)) == 0
	not _is_aggregated(role)
]

_unresolved := [binding |
	some binding in bindings.list
	not binding.object.external
	not roles.exists(binding.role)

	# What the API server refuses outright is invalid-rbac's.
	not startswith(binding.role, "Role//")
	_name(binding.role) != ""
]

_is_aggregated(role) if {
	some key, _ in role.body.metadata.labels
	contains(key, "aggregate-to-")
} else if {
	role.kind == "ClusterRole"
	some selector in _selectors
	k8s.selects(selector, collections.table(role.body, ["metadata", "labels"]))
}

_selectors := {selector | some role in roles.objects; some selector in role.body.aggregationRule.clusterRoleSelectors}

_ids := array.concat([role.id | some role in roles.objects; not role.external], sort(object.keys(bootstrap.roles)))

_by_name := lookup.index([[_name(id), position] | some position, id in _ids])

_unbound_places := [[role.namespace, role.name] | some role in unbound]

_alike_beside := lookup.alike([[binding.namespace, _name(binding.role)] | some binding in _unresolved], _unbound_places)

_alike_cluster_wide := lookup.alike([["", _name(binding.role)] | some binding in _unresolved], _unbound_places)

# A short name such as "admins" is as likely a role of the user's.
_built_in_by_length := collections.group([[count(_name(id)), position] |
	some position, id in _ids
	bootstrap.roles[id]
	count(_name(id)) > 5
])

_evidence(binding, position) := {"level": "failure", "near": near} if {
	# The setting renamed or moved the role, and the binding did not follow.
	near := construction.later(construction.role_of(binding.id))
	near != construction.role_of(binding.id)
} else := {"level": "failure", "near": near} if {
	near := collections.first([id | some id in _namesakes(binding); not _serves_instead(id, binding)])
} else := {"level": "failure", "near": near} if {
	near := collections.first([unbound[i].id |
		some i in (_alike_beside[position] | _alike_cluster_wide[position])
		_is_misnamed(unbound[i], binding)
	])
} else := {"level": "failure", "near": near} if {
	near := min({_ids[i] |
		some slip in [-1, 0, 1]
		some i in _built_in_by_length[count(_name(binding.role)) + slip]
		text.typo(_name(_ids[i]), _name(binding.role))
	})
} else := {"level": "failure"} if {
	split(binding.role, "/")[0] in k8s.complete_kinds
} else := {"level": "warning"} if {
	# A role from elsewhere would hardly carry the name of this chart's binding.
	_name(binding.role) == binding.object.name
	not startswith(binding.object.name, "system:")
}

_namesakes(binding) := [_ids[position] | some position in _by_name[_name(binding.role)]]

# Charts give a Role and a ClusterRole one name. That the Role is in use says nothing of an absent ClusterRole.
_serves_instead(id, binding) if {
	split(id, "/")[0] != split(binding.role, "/")[0]
	count(bindings.to_role(id)) > 0
}

_is_misnamed(role, binding) if text.typo(role.name, _name(binding.role))

_is_misnamed(role, binding) if {
	role.kind == split(binding.role, "/")[0]
	names.related(role.name, _name(binding.role))
	not regex.match(`-(admin|edit|view|reader|viewer|editor)$`, role.name)
}

_name(id) := regex.replace(id, `^[^/]*/[^/]*/`, "")
