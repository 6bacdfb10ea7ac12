# METADATA
# description: What a workload loses between input.previous and the input, and whether its program hears of it.
package lib.scopecheck.change.narrowing

import data.lib.scopecheck.change
import data.lib.scopecheck.change.words
import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles

# METADATA
# description: The requests that a workload may no longer make, although nothing tells it to stop.
untold(workload) := _untold(workload) if {
	_calls_the_api(workload)
	change.accounts_before[workload.id] == workload.account
	count(change.lost(workload)) > 0
} else := set()

_untold(workload) := _refused(workload) if {
	_rescoped(workload)
	not change.heard_by(workload)
	not _told_already(workload)
	not _is_bystander(workload)
} else := {request | some request in _refused(workload); _still_wanted(workload, request)} if {
	not _rescoped(workload)
	not regex.match(`(?i)rbac|role|permission|access|allow|grant|privilege|read|write|polic|psp|scc`, change.setting.key)
} else := set()

# What it is given names a namespace that the grant has moved to.
_told_already(workload) if {
	some place in ({rule[0] | some rule in change.gained(workload)} - {""})
	words.confine_to(workload, place)
}

# Another pod of the account is told, so the grant was that one's. Images that are released together may share its work.
_is_bystander(workload) if {
	told := [other | some other in workloads.running_as(workload.account); change.heard_by(other)]
	count(told) > 0
	every other in told {
		_releases(other) & _releases(workload) == set()
	}
}

_releases(workload) := {images.tag(container.image) | some container in workload.pod.containers}

_calls_the_api(workload) if {
	not contains(k8s.annotation(workload.object, "helm.sh/hook"), "test")
	object.get(workload.pod, "automountServiceAccountToken", true) != false
}

# Rules for named objects follow those objects, and a Role never granted a cluster-scoped resource.
_refused(workload) := {object.union(request, {"verbs": denied}) |
	asked := {[namespace, api_group, resource, verbs] |
		some [namespace, verbs, groups, resources, names] in change.lost(workload)
		count(names) == 0
		some api_group in groups
		some resource in resources
	}
	some [namespace, api_group, resource] in {array.slice(entry, 0, 3) | some entry in asked}
	verbs := {verb | some verb in asked[[namespace, api_group, resource, _]][3]} - {"use"}
	request := requests.resource(verbs, api_group, resource, "", namespace)
	request.namespace == namespace
	denied := rbac.denied_verbs(workload.account, request)
	count(denied) > 0
	count(rbac.unresolved(workload.account, request)) == 0
}

# The setting is named for scope, or a rule now stands in another namespace than before.
_rescoped(_) if change.named_for_scope

_rescoped(workload) if {
	some [namespace, _, groups, resources, _] in change.gained(workload)
	namespace != ""
	some earlier in change.lost(workload)
	[earlier[2], earlier[3]] == [groups, resources]
	earlier[0] != namespace
}

# A dropped rule, where no pod of the account has changed or gone, and no object that the rule was for.
_still_wanted(workload, request) if {
	every id, account in change.accounts_before {
		_undisturbed(id, account, workload.account)
	}
	not contains(lower(change.setting.key), words.stem(request.resource))
	not request.group in _gone.groups
	not request.resource in _gone.resources
}

# The pod has changed, but a switch that is still on names a resource that it can no longer read at all.
_still_wanted(workload, request) if {
	request.verbs & {"list", "watch"} != set()
	count(rbac.on_resource(workload.account, request.resource)) == 0
	stem := words.stem(request.resource)
	stem in words.switched_on(words.given[workload.id] - change.reworded(workload))
	every changed in change.reworded(workload) {
		not contains(lower(changed), stem)
	}
}

_undisturbed(_, account, own) if account != own

_undisturbed(id, _, _) if {
	some other in workloads.list
	other.id == id
	not change.heard_by(other)
}

_gone := {
	"groups": ({held.group | some held in gone; contains(held.group, "."); not held.group in roles.groups} | {held.body.spec.group |
		some held in gone
	}),
	"resources": {kinds.resource_of(held.group, held.kind) | some held in gone},
} if {
	gone := [held | some held in _objects_of(change.earlier); not k8s.by_id[held.id]]
}

_objects_of(render) := objects if {
	objects := k8s.objects with input as render
}
