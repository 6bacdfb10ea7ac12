# METADATA
# description: |
#   Tells when the setting under test hands roles or an account over to the user, by comparing with
#   input.previous. What is missing after such a switch is no fault of the chart.
package lib.scopecheck.change.handover

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.wiring.references

# METADATA
# description: The key of the setting under test, in lower case. Undefined without a previous release.
key := lower(input.previous.context.setting.key)

# METADATA
# description: Whether the setting is named for the scope at which a program works.
sets_scope if regex.match(`namespaced|scope|cluster.?wide|useclusterrole|(single|all|own|watch).?namespace`, key)

# METADATA
# description: Whether a finding only shows what the setting leaves to the user.
explains(found) if {
	key
	_explains(found.rule, found)
}

_explains(rule, found) if {
	rule in {"missing-permission", "scope-narrowed"}
	some workload in workloads.list
	workload.id == found.object
	_left_to_user(workload.account)
}

_explains(rule, found) if {
	rule in {"dangling-subject", "ineffective-rule", "unbound-role"}
	some workload in workloads.list
	workload.id in found.workloads
	_withdrawn(workload.account)
}

_explains("contract", found) if {
	input.context.contract.search
	some workload in workloads.list
	[workload.id, "can"] == [found.object, found.key]
	_left_to_user(workload.account)
}

_explains("missing-service-account", _) if {
	regex.match(`account|existing|rbac`, key)
	_switches_creation
	count(_ids("ServiceAccount", _now)) < count(_ids("ServiceAccount", _before))
}

_explains(rule, _) if {
	rule in {"dangling-role-ref", "unbound-role"}
	_names_the_part
}

_explains("dangling-role-ref", found) if k8s.by_id[found.object].body.roleRef.name == input.previous.context.setting.value

# A setting that only points a binding away from a built-in role says where the user's cluster keeps that role.
_explains("dangling-role-ref", found) if {
	count(_ids("(ServiceAccount|Deployment|DaemonSet|StatefulSet)", _now - _before)) == 0
	some entry in references.dangling
	entry.binding.id == found.object
	bootstrap.roles[entry.near]
	some earlier in _bindings_before
	[earlier.object.name, earlier.role] == [entry.binding.object.name, entry.near]
}

_left_to_user(_) if _names_the_part

_left_to_user(account) if _withdrawn(account)

_left_to_user(account) if {
	regex.match(`(^|\.)rbac(\.create|\.enabled?)?$`, key)
	some lost in _gone_bindings
	bindings.user_key(account) in lost.subjects
}

# The setting names an account that the chart neither makes nor binds.
_left_to_user(account) if {
	endswith(account, concat("", ["/", input.previous.context.setting.value]))
	not account in _now
	count(bindings.naming(account)) == 0
	_now == _before
}

_withdrawn(account) if {
	_only_withdraws
	_is_meant(account)
	some lost in _gone_bindings
	bindings.user_key(account) in lost.subjects
}

# The account went too, and the pod fell back on another.
_withdrawn(account) if {
	_only_withdraws
	contains(key, "account")
	count(bindings.naming(account)) == 0
}

# The switch takes roles away together with their bindings, and puts nothing in their place.
_only_withdraws if {
	not sets_scope
	count(_ids(`(Cluster)?Role(Binding)?`, _now - _before)) == 0
	count(_gone_bindings) > 0
	every binding in _gone_bindings {
		not binding.role in _now
	}
}

_gone_bindings := [binding | some binding in _bindings_before; not binding.id in _now]

_is_meant(account) if count(bindings.naming(account)) == 0

_is_meant(_) if {
	regex.match(`rbac|role|account`, key)
	_switches_creation
}

_switches_creation if regex.match(`create|enable|install|existing|(^|\.)(rbac|serviceaccount|use\w*role)$`, key)

# Such as clusterRole.create or existingRole.
_names_the_part if {
	regex.match(`role|binding`, key)
	_switches_creation
	not sets_scope
}

# regal ignore:prefer-set-or-object-rule
_now := {held.id | some held in k8s.objects}

_before := ids if {
	ids := _now with input as input.previous
}

_bindings_before := listed if {
	listed := bindings.list with input as input.previous
}

_ids(kinds, ids) := {id | some id in ids; regex.match(concat("", ["^", kinds, "/"]), id)}
