# METADATA
# description: |
#   Tells when the setting under test hands a workload's roles or account over to the user. It goes by what
#   the setting does to that workload, and never by its name.
package lib.scopecheck.change.handover

import data.lib.scopecheck.change
import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.util.text

# METADATA
# description: Why a finding shows only what the user has taken on. Undefined for a fault of the chart.
reason(found) := concat(" ", [change.setting.key, min(_deeds(found))]) if {
	change.setting

	# --is-upgrade and --api-versions befall the user, who takes nothing on by them.
	not startswith(change.setting.key, "--")
}

# METADATA
# description: Whether the setting does nothing to a workload but take away roles that served it.
withdraws_from(workload) if count(_withdrawn_roles(workload)) > 0

_deeds(found) := {deed | _is_refusal(found); some deed in _to_access(found, _workloads[found.object])} | _to_wiring(found.rule, found)

_is_refusal(found) if found.rule == "missing-permission"

_is_refusal(found) if {
	found.rule == "scope-narrowed"
	not change.named_for_scope
}

_is_refusal(found) if [found.rule, found.key, input.context.contract.search] == ["contract", "can", true]

_to_access(found, workload) := {sprintf("only takes away %s", [_labels(withdrawn)])} if {
	withdrawn := _withdrawn_roles(workload)
	count(withdrawn) > 0
	_rests_on_withdrawal(found, workload)
} else := {"names an account of yours"} if {
	_runs_as_users_account(workload)
} else := {"replaces the chart's rules with yours"} if {
	_has_users_rules(workload)
}

_to_wiring(rule, found) := {"only takes away the account" | _account_is_withdrawn(_workloads[found.object])} if {
	rule == "missing-service-account"
} else := {deed | deed := _to_reference(_bindings[found.object])} if {
	rule == "dangling-role-ref"
} else := {sprintf("only takes away %s", [_labels(withdrawn)]) |
	# What is left of the RBAC was no stray before, and only looks so beside an account without a binding.
	rule in {"dangling-subject", "ineffective-rule", "unbound-role"}
	some id in found.workloads
	withdrawn := _withdrawn_roles(_workloads[id])
	count(withdrawn) > 0
	count(bindings.naming(_workloads[id].account)) == 0
}

# The workload gains nothing and hears nothing, and every binding that it loses takes its role along.
_withdrawn_roles(workload) := {binding.role | some binding in served; _is_gone(binding)} if {
	count(change.gained(workload)) == 0
	not change.heard_by(workload)
	not change.reshapes(workload)
	account := change.accounts_before[workload.id]
	_keeps_its_company(account)
	served := [binding | some binding in change.bindings_before; bindings.user_key(account) in binding.subjects]
	every binding in served {
		_leaves_no_stray(binding, workload)
	}
} else := set()

_is_gone(binding) if binding.id in change.removed

_is_gone(binding) if binding.role in change.removed

# A setting that removes a whole component is no handover to the pods that shared its account.
_keeps_its_company(account) if {
	every id, other in change.accounts_before {
		[other, id in change.removed, startswith(id, "Job/")] != [account, true, false]
	}
}

_leaves_no_stray(binding, _) if {
	binding.id in change.removed
	not _is_charts(binding.role)
}

_leaves_no_stray(binding, workload) if bindings.user_key(workload.account) in _bindings[binding.id].subjects

_is_charts(role) if k8s.by_id[role].external == false

# A workload that keeps a binding may also lack what it never had.
_rests_on_withdrawal(_, workload) if count([binding | some binding in bindings.naming(workload.account); roles.exists(binding.role)]) == 0

_rests_on_withdrawal(found, _) if found.rule != "missing-permission"

_rests_on_withdrawal(found, workload) if {
	some [namespace, verbs, groups, resources, _] in change.lost(workload)
	namespace in {"", object.get(found.permission, "namespace", "")}
	_lists(groups, object.get(found.permission, "apiGroup", ""))
	_lists(resources, object.get(found.permission, "resource", ""))
	some verb in found.permission.verbs
	_lists(verbs, verb)
}

_rests_on_withdrawal(found, _) if found.permission.nonResourceURL

_lists(words, word) if count(words & {word, "*"}) > 0

_runs_as_users_account(workload) if {
	workload.account == k8s.id("ServiceAccount", workload.namespace, text.of(change.setting.value))
	not k8s.by_id[workload.account]
	count(bindings.naming(workload.account)) == 0
	count(change.added) == 0
}

# Under the user's own values a role's rules are judged, whoever wrote them.
_has_users_rules(workload) if {
	change.setting.proposed
	is_array(change.setting.value)
	every rule in change.setting.value {
		rule.verbs
	}
	count(change.lost(workload)) > 0
	not change.heard_by(workload)
	every gained in change.gained(workload) {
		gained[1] in {{verb | some verb in rule.verbs} | some rule in change.setting.value}
	}
}

_account_is_withdrawn(workload) if {
	change.accounts_before[workload.id] == workload.account
	workload.account in change.removed
	count(_of_kind("ServiceAccount", change.added)) == 0
}

_to_reference(binding) := "names a role of yours" if {
	split(binding.role, "/")[2] == change.setting.value
} else := sprintf("only takes away %s", [text.label(binding.role)]) if {
	binding.role in change.removed
	count(change.added) == 0
	count(_of_kind("(Cluster)?Role", change.removed)) == count(change.removed)
} else := "says where your cluster keeps a built-in role" if {
	count(_of_kind("(ServiceAccount|Deployment|DaemonSet|StatefulSet)", change.added)) == 0
	some earlier in change.bindings_before
	bootstrap.roles[earlier.role]
	[_name(earlier.id), _name(earlier.role)] == [_name(binding.id), _name(binding.role)]
}

_workloads := object.union_n([{workload.id: workload} | some workload in workloads.list])

_bindings := object.union_n([{binding.id: binding} | some binding in bindings.list])

_of_kind(kinds, ids) := {id | some id in ids; regex.match(concat("", ["^", kinds, "/"]), id)}

_name(id) := split(id, "/")[2]

_labels(ids) := text.series({text.label(id) | some id in ids})
