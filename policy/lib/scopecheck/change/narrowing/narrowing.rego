# METADATA
# description: What a workload loses between input.previous and the input, and whether its program hears of it.
package lib.scopecheck.change.narrowing

import data.lib.scopecheck.change.handover
import data.lib.scopecheck.change.narrowing.words
import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles

# METADATA
# description: The requests that a workload may no longer make, although nothing tells it to stop.
untold(workload) := _untold(workload, dropped) if {
	_calls_the_api(workload)
	_before.accounts[workload.id] == workload.account
	dropped := _before.rules[workload.id] - _held.rules[workload.id]
	count(dropped) > 0
} else := set()

_untold(workload, dropped) := _lost(dropped, workload.account) if {
	not _hears(workload)
	_rescoped(workload, dropped)
} else := {request | some request in _lost(dropped, workload.account); _still_wanted(workload, request)} if {
	not _rescoped(workload, dropped)
	not regex.match(`rbac|role|permission|access|allow|grant|privilege|read|write|polic|psp|scc`, handover.key)
} else := set()

_calls_the_api(workload) if {
	not contains(k8s.annotation(workload.object, "helm.sh/hook"), "test")
	object.get(workload.pod, "automountServiceAccountToken", true) != false
}

_held := {
	"rules": {workload.id: _rules(workload.account) | some workload in workloads.list},
	"accounts": {workload.id: workload.account | some workload in workloads.list},
}

_before := held if {
	held := _held with input as input.previous
}

_rules(account) := {[binding.namespace, rule.verbs, rule.groups, rule.resources, rule.names] |
	some binding in bindings.reaching(account)
	some rule in roles.rules(binding.role)
}

# Rules for named objects follow those objects, and a Role never granted a cluster-scoped resource.
_lost(dropped, account) := {object.union(request, {"verbs": denied}) |
	asked := {[namespace, api_group, resource, verbs] |
		some [namespace, verbs, groups, resources, names] in dropped
		count(names) == 0
		some api_group in groups
		some resource in resources
	}
	some [namespace, api_group, resource] in {array.slice(entry, 0, 3) | some entry in asked}
	verbs := {verb | some verb in asked[[namespace, api_group, resource, _]][3]} - {"use"}
	request := requests.resource(verbs, api_group, resource, "", namespace)
	request.namespace == namespace
	denied := rbac.denied_verbs(account, request)
	count(denied) > 0
	count(rbac.unresolved(account, request)) == 0
}

# The setting is named for scope, or a rule now stands in another namespace than before.
_rescoped(_, _) if handover.sets_scope

_rescoped(workload, dropped) if {
	some [namespace, _, groups, resources, _] in (_held.rules[workload.id] - _before.rules[workload.id])
	namespace != ""
	some earlier in dropped
	[earlier[2], earlier[3]] == [groups, resources]
	earlier[0] != namespace
}

_hears(workload) if {
	some word in _changed(workload)
	not words.idle(word)
}

_changed(workload) := (now - before) | (before - now) if {
	now := words.given[workload.id]
	before := _words_before[workload.id]
}

_words_before := given if {
	given := words.given with input as input.previous
}

# A dropped rule, where no pod of the account has changed or gone, and no object that the rule was for.
_still_wanted(workload, request) if {
	every id, account in _before.accounts {
		_undisturbed(id, account, workload.account)
	}
	not contains(handover.key, words.stem(request.resource))
	not request.group in _gone.groups
	not request.resource in _gone.resources
}

# The pod has changed, but a switch that is still on names a resource that it can no longer read at all.
_still_wanted(workload, request) if {
	request.verbs & {"list", "watch"} != set()
	count(rbac.on_resource(workload.account, request.resource)) == 0
	stem := words.stem(request.resource)
	stem in words.switched_on(words.given[workload.id] & _words_before[workload.id])
	every changed in _changed(workload) {
		not contains(lower(changed), stem)
	}
}

_undisturbed(_, account, own) if account != own

_undisturbed(id, _, _) if {
	some other in workloads.list
	other.id == id
	not _hears(other)
}

_gone := {
	"groups": ({held.group | some held in gone; contains(held.group, "."); not held.group in roles.groups} | {held.body.spec.group |
		some held in gone
	}),
	"resources": {kinds.resource_of(held.group, held.kind) | some held in gone},
} if {
	earlier := k8s.objects with input as input.previous
	gone := [held | some held in earlier; not k8s.by_id[held.id]]
}
