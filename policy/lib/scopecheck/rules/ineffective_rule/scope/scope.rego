# METADATA
# description: Cluster-scoped kinds in a role that only RoleBindings bind.
package lib.scopecheck.rules.ineffective_rule.scope

import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told

# METADATA
# description: The faults of one rule of a role.
faults(role, rule) := [{
	"kind": "scope",
	"target": requests.spelling(group, resource),
	"why": "a cluster-scoped kind takes a ClusterRole and a ClusterRoleBinding, and this role is only bound in a namespace",
	"fix": "move that to a ClusterRole with a ClusterRoleBinding, or remove it if the program can do without",
	"intent": object.union(requests.resource(verbs, group, resource, told.unknown, ""), {"namespace": ""}),
} |
	_only_in_namespaces(role.id)
	some resource in rule.resources
	group := max({group | some group in rule.groups; kinds.cluster_scoped(group, resource)})
	verbs := _inert_verbs(rule.verbs, resource)
	count(verbs) > 0
]

_only_in_namespaces(role_id) if {
	namespaces := {binding.namespace | some binding in bindings.to_role(role_id)}
	count(namespaces) > 0
	not "" in namespaces
}

# A Role does allow requests for its own Namespace by name, and admission asks for these verbs within a namespace.
_inert_verbs(verbs, resource) := set() if {
	split(resource, "/")[0] == "namespaces"
	"*" in verbs
} else := verbs & {"create", "list", "watch"} if {
	split(resource, "/")[0] == "namespaces"
} else := verbs - {"bind", "use", "*"} if {
	resource in {"clusterroles", "podsecuritypolicies", "securitycontextconstraints"}
} else := verbs
