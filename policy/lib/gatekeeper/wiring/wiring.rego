# METADATA
# description: |
#   Cuts out of the inventory what the wiring rules need to judge one workload, binding or role. An audit reviews every
#   object, so each kind first has a quick test that most objects pass.
package lib.gatekeeper.wiring

import data.lib.gatekeeper.inventory
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.report
import data.lib.scopecheck.util.text

# METADATA
# description: The rules that run here, and at no admission.
rules := {"dangling-role-ref", "dangling-subject", "ineffective-rule", "missing-service-account"}

# METADATA
# description: The findings on a workload, which are about its account.
of_workload(workload, settings) := _judged([placed], [], settings) if {
	count(inventory.account(workload.account)) == 0
	not _has_ended(workload.object.body)
	placed := object.union(workload.object.body, {"metadata": {"namespace": workload.namespace}})
} else := []

# METADATA
# description: The findings on a role or a binding. Those that Kubernetes itself maintains have none.
of_rbac(body, workload_kinds, settings) := [] if {
	body.metadata.labels["kubernetes.io/bootstrapping"] == "rbac-defaults"
} else := _of_binding(body, workload_kinds, settings) if {
	endswith(body.kind, "Binding")
} else := _of_role(body, settings)

_judged(reviewed, cluster, settings) := [found | some found in findings; found.rule in rules; _is_on(found, reviewed[0])] if {
	release := {
		"documents": [{"contents": body} | some body in reviewed],
		"cluster": [{"contents": body} | some body in {body | some body in cluster}; _id(body) != _id(reviewed[0])],
		"settings": settings,
		"context": {"completeKinds": ["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding", "ServiceAccount"]},
	}
	findings := report.findings with input as release
}

_id(body) := [body.kind, inventory.namespace_of(body), text.at(body.metadata, "name")]

_is_on(found, body) if startswith(found.object, concat("", [body.kind, "/"]))

# A hook's account is often deleted once the hook has run.
_has_ended(body) if body.status.phase in {"Failed", "Succeeded"}

_has_ended(body) if {
	some condition in body.status.conditions
	[condition.type, condition.status] in {["Complete", "True"], ["Failed", "True"]}
}

_of_binding(binding, workload_kinds, settings) := _judged(array.concat([binding], workloads), cluster, settings) if {
	absent := {id | some id in _accounts([binding]); count(inventory.account(id)) == 0}
	_is_suspect(binding, absent)

	# The account that was meant lies beside the absent one, beside the binding, or elsewhere under the same name.
	namespaces := {namespace |
		some id in absent
		[_, home, name] := split(id, "/")
		some namespace in ({home, inventory.namespace_of(binding)} | inventory.homes_of(name))
	}
	workloads := [body | some namespace in namespaces; some body in inventory.in_namespace(namespace, workload_kinds)]
	accounts := [body | some namespace in namespaces; some body in inventory.in_namespace(namespace, {"ServiceAccount"})]
	held := array.concat([binding], inventory.bindings_for({_account_id(body) | some body in accounts}))
	cluster := [body | some part in [accounts, _present(binding), held, inventory.roles_of(held)]; some body in part]
} else := []

_is_suspect(binding, absent) if {
	count(absent) > 0
} else if {
	not inventory.roles_named(binding.roleRef.kind, inventory.namespace_of(binding), binding.roleRef.name)[0]
}

_present(binding) := [body | some id in _accounts([binding]); some body in inventory.account(id)]

_account_id(body) := concat("/", _id(body))

# Another grant may cover what a rule meant, and finding those takes a pass over all the bindings.
_of_role(role, settings) := _judged([role], cluster, settings) if {
	own := inventory.bindings_to(role)
	surroundings := array.concat(own, inventory.cluster_scoped_definitions)
	count(_judged([role], surroundings, settings)) > 0
	others := inventory.bindings_for(_accounts(own))
	cluster := [body | some part in [surroundings, others, inventory.roles_of(others)]; some body in part]
} else := []

_accounts(held) := {bindings.account_of(key) | some binding in listed; some key in binding.subjects} if {
	alone := {"documents": [{"contents": body, "namespace": inventory.namespace_of(body)} | some body in held]}
	listed := bindings.list with input as alone
}
