# METADATA
# description: |
#   Reads Gatekeeper's inventory. It spells each path out, since OPA converts all of a value that is passed around.
#   Under gator, an object lies in `cluster` whenever it names no namespace, and in `namespace` whenever it names one.
package lib.gatekeeper.inventory

import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.text

# METADATA
# description: Whether any role or binding has been synced.
# scope: document
has_rbac if data.inventory.cluster[_rbac[_]][_][_].kind

has_rbac if data.inventory.namespace[_][_rbac[_]][_][_].kind

# METADATA
# description: Whether any ServiceAccount has been synced.
# scope: document
has_accounts if data.inventory.namespace[_].v1.ServiceAccount[_].kind

has_accounts if data.inventory.cluster.v1.ServiceAccount[_].kind

# METADATA
# description: The namespace of an object, which under gator may name none.
namespace_of(body) := text.first([text.at(body.metadata, "namespace"), _default_namespace])

# METADATA
# description: The bindings that may reach some accounts, by the names of their subjects. The library decides which do.
bindings_for(accounts) := _bindings_naming({name |
	some id in accounts
	some name in ({split(id, "/")[2]} | {regex.replace(key, `^\w+:`, "") | some key in bindings.subject_keys(id)})
})

# METADATA
# description: The bindings that may refer to a role.
bindings_to(role) := [binding |
	some binding in in_namespace(namespace_of(role), {"RoleBinding"})
	binding.roleRef.name == role.metadata.name
] if {
	role.kind == "Role"
} else := _bindings_referring_to(role.metadata.name)

# METADATA
# description: The roles that some bindings refer to, and those that may feed an aggregated one among them.
roles_of(held) := bound | _members(held, bound) if {
	bound := {_settled(role) |
		some binding in held
		some role in roles_named(binding.roleRef.kind, namespace_of(binding), binding.roleRef.name)
	}
}

# METADATA
# description: The Role or ClusterRole with a name, in a list.
# scope: document
roles_named("Role", namespace, name) := array.concat(
	[role | role := data.inventory.namespace[namespace][_rbac[_]].Role[name]],
	[role | namespace == _default_namespace; role := data.inventory.cluster[_rbac[_]].Role[name]],
)

roles_named("ClusterRole", _, name) := found if {
	found := [role | role := data.inventory.cluster[_rbac[_]].ClusterRole[name]]
	count(found) > 0
} else := [role | role := data.inventory.namespace[_][_rbac[_]].ClusterRole[name]]

# METADATA
# description: The ServiceAccount with an id, in a list.
account(id) := array.concat(
	[body | body := data.inventory.namespace[namespace].v1.ServiceAccount[name]],
	[body | namespace == _default_namespace; body := data.inventory.cluster.v1.ServiceAccount[name]],
) if {
	[_, namespace, name] := split(id, "/")
}

# METADATA
# description: The objects of some kinds in a namespace.
in_namespace(namespace, kinds) := array.concat(
	[body | some kind in kinds; body := data.inventory.namespace[namespace][_][kind][_]],
	[body | namespace == _default_namespace; some kind in kinds; body := data.inventory.cluster[_][kind][_]],
)

# METADATA
# description: The namespaces that hold an account with a name.
homes_of(name) := {namespace | data.inventory.namespace[namespace].v1.ServiceAccount[name].kind}

# METADATA
# description: The CustomResourceDefinitions of cluster-scoped kinds, where the operator chose to sync them.
cluster_scoped_definitions := [definition |
	some definition in data.inventory.cluster["apiextensions.k8s.io/v1"].CustomResourceDefinition
	definition.spec.scope == "Cluster"
]

# A cluster serves only the first, but gator is also given old manifests.
_rbac := ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"]

_default_namespace := text.first([text.at(input, ["parameters", "namespace"]), "default"])

# These loops are most of a review's time.
_bindings_naming(names) := array.concat(
	[binding |
		some version in _rbac
		some kind in ["ClusterRoleBinding", "RoleBinding"]
		by_name := data.inventory.cluster[version][kind]
		some binding in by_name
		names[binding.subjects[_].name]
	],
	[binding |
		some version in _rbac
		by_kind := data.inventory.namespace[_][version]
		some kind in ["ClusterRoleBinding", "RoleBinding"]
		some binding in by_kind[kind]
		names[binding.subjects[_].name]
	],
)

_bindings_referring_to(name) := array.concat(
	[binding | binding := data.inventory.cluster[_rbac[_]][_][_]; binding.roleRef.name == name],
	[binding | binding := data.inventory.namespace[_][_rbac[_]][_][_]; binding.roleRef.name == name],
)

# In a live cluster the controller has written an aggregated role's rules already.
_settled(role) := object.remove(role, {"aggregationRule"}) if {
	role.metadata.uid
	count(role.rules) > 0
} else := role

_members(held, bound) := {role |
	names := {known.metadata.name | some known in bound; known.kind == "ClusterRole"}
	_aggregation_is_open(held, bound, names)
	role := data.inventory.cluster[_rbac[_]].ClusterRole[name]
	not name in names
}

# A built-in role that the inventory lacks aggregates too.
_aggregation_is_open(held, bound, names) if {
	bound[_].aggregationRule
} else if {
	some binding in held
	binding.roleRef.name in ({"admin", "edit", "view"} - names)
}
