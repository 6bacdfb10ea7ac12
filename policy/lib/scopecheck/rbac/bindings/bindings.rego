# METADATA
# description: |
#   The bindings of the input and the built-in ones. A binding has id, namespace ("" for a ClusterRoleBinding)
#   and role (an id); one of the input also has object and subjects (keys such as "Group:NAME", in order).
package lib.scopecheck.rbac.bindings

import data.lib.scopecheck.k8s
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The bindings of the input, the cluster's among them.
list := [{
	"id": binding.id,
	"namespace": binding.namespace,
	"role": _role_id(binding),
	"subjects": [_subject_key(subject, binding.namespace) | some subject in collections.list(binding.body, "subjects")],
	"object": binding,
} |
	some kind in ["ClusterRoleBinding", "RoleBinding"]
	some binding in k8s.of_kind(kind)
	binding.group in roles.groups
	not _replaced(binding)
]

# METADATA
# description: The input's bindings that reach an account, by its name or through a group.
reaching(account) := [list[position] |
	some position in {position | some key in subject_keys(account); some position in _by_subject[key]}
]

# METADATA
# description: The input's bindings that name an account itself.
naming(account) := [list[position] | some position in _by_subject[user_key(account)]]

# METADATA
# description: The input's bindings that refer to a role.
to_role(role) := [list[position] | some position in _by_role[role]]

# METADATA
# description: The built-in bindings that reach an account.
built_in(account) := [{"id": id, "namespace": split(id, "/")[1], "role": role} |
	some key in subject_keys(account)
	some [id, role] in bootstrap.bindings[key]
	not k8s.by_id[id]
]

# METADATA
# description: The subject key of an account.
user_key(account) := concat(":", array.concat(["User:system:serviceaccount"], array.slice(split(account, "/"), 1, 3)))

# METADATA
# description: The account that a subject key names. Undefined for a person or a group.
account_of(key) := k8s.id("ServiceAccount", namespace, name) if {
	["User", "system", "serviceaccount", namespace, name] = split(key, ":")
}

# METADATA
# description: The keys of the subjects that reach an account.
subject_keys(account) := [
	user_key(account),
	concat(":", ["Group:system:serviceaccounts", split(account, "/")[1]]),
	"Group:system:serviceaccounts",
	"Group:system:authenticated",
]

_by_subject := collections.group([[key, position] | some position, binding in list; some key in binding.subjects])

_by_role := collections.group([[binding.role, position] | some position, binding in list])

_replaced(binding) if {
	binding.external
	not k8s.by_id[binding.id].external
}

_role_id(binding) := k8s.id("Role", binding.namespace, text.at(binding.body, ["roleRef", "name"])) if {
	lower(binding.body.roleRef.kind) == "role"
} else := k8s.id("ClusterRole", "", text.at(binding.body, ["roleRef", "name"]))

# A kind in the wrong case is invalid-rbac's to report; reading it as meant keeps that to one finding.
_subject_key(subject, namespace) := concat(":", [
	"User:system:serviceaccount",
	text.first([text.at(subject, "namespace"), namespace]),
	text.at(subject, "name"),
]) if {
	lower(subject.kind) == "serviceaccount"
} else := concat(":", [text.at(subject, "kind"), text.at(subject, "name")])
