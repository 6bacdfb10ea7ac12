# METADATA
# title: A hook runs while its account, role or binding is not there
# description: |
#   A workload starts before these objects are created, or after they are deleted: by Argo CD's phases and waves
#   inside an Application, and by Helm's hooks elsewhere. It fails when the account is absent, or a grant that meets
#   a required need. It warns when the needs are unknown and none of the grants is there; when Helm's weights are
#   equal, so that only names decide; and when a hook's account is absent only in the upgrade that first brings it,
#   or after a failed install. A pod that only shares a hook's account is no finding.
# custom:
#   fix: Make the account, role and binding hooks of the same event, with a lower weight or wave.
#   hosts: [driver, conftest]
#   only_with:
#   - annotation.helm.sh/hook
#   - annotation.helm.sh/hook-weight
#   - annotation.argocd.argoproj.io/hook
#   - annotation.argocd.argoproj.io/sync-wave
package lib.scopecheck.rules.hook_order

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rules.hook_order.deployer
import data.lib.scopecheck.rules.hook_order.helm
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.hooks

group := "wiring"

findings contains {
	"level": level,
	"object": workload.id,
	"summary": sprintf("%s runs %s, but %s %s", [text.label(workload.id), _moment(workload, start), text.label(ids[0]), absent[ids[0]]]),
	"notes": [finding.note("likewise", text.series([text.label(id) | some id in array.slice(ids, 1, count(ids))])) | count(ids) > 1],
	"fix": _fix(workload, start),
	"key": key,
	"cause": concat(" ", [start, ids[0], key]),
	"at": finding.place(ids[0], ["metadata"]),
} if {
	count(_ordered) > 0
	some profile in needs.profiles
	workload := profile.workload
	count(({workload.id} | _dependencies(workload.account)) & _ordered) > 0
	[level, start, absent, key] := _worst(profile)

	# The account sorts last, and matters most.
	ids := array.reverse(sort(object.keys(absent)))
}

_ordered := {held.id | some held in k8s.objects; held.body.metadata.annotations; deployer.is_ordered(held)}

_by_id := collections.group([[held.id, position] | some position, held in k8s.objects])

_held_by_cluster := {held.id | some held in k8s.cluster}

_worst(profile) := worst if {
	worst := min({[_level(profile, object.keys(absent), start), start, absent, ""] |
		some start in deployer.starts(profile.workload.object)
		absent := {id: _absence(id, profile.workload, start) | some id in _dependencies(profile.workload.account)}
		count(absent) > 0
	})
} else := min({["warning", start, {profile.workload.account: _risk(profile.workload, start)}, "risk"] |
	some start in deployer.starts(profile.workload.object)
})

_dependencies(account) := {account} | {id | some binding in bindings.naming(account); some id in [binding.id, binding.role]}

# A chart may render an object twice, as a hook and as an ordinary one. Either will do.
_absence(id, workload, start) := reasons[0] if {
	count({id, workload.id} & _ordered) > 0
	reasons := [deployer.absence(version, workload.object, start) | some version in _versions(id, workload)]
	count(reasons) == count(_by_id[id])
}

# An ordinary account that other pods run as came with them, before the hook did.
_risk(workload, start) := reasons[0] if {
	workload.id in _ordered
	reasons := [helm.risk(version, start) | some version in _versions(workload.account, workload)]
	count(reasons) == count(_by_id[workload.account])
	not _serves_the_release(workload.account)
}

_serves_the_release(account) if {
	hooks.helm_events(k8s.by_id[account]) == {"release"}
	some workload in workloads.running_as(account)
	hooks.helm_events(workload.object) == {"release"}
}

_versions(id, workload) := [version |
	not id in _held_by_cluster
	some position in _by_id[id]
	version := k8s.objects[position]
	text.at(version.document, "application") == text.at(workload.object.document, "application")
]

# Helm's manual promises another order for a tie than its code keeps.
_level(profile, absent, start) := "warning" if {
	_gravity(profile, absent, start)
	every id in absent {
		helm.tied(k8s.by_id[id], profile.workload.object, start)
	}
} else := _gravity(profile, absent, start)

_gravity(profile, absent, start) := "failure" if {
	profile.workload.account in absent
} else := {true: "warning", false: "failure"}[_may_catch_up(profile.workload, start)] if {
	some need in profile.needs
	not need.optional
	_all_absent(rbac.allowing(profile.workload.account, need), absent)
} else := "warning" if {
	not profile.known
	not _may_catch_up(profile.workload, start)
	_all_absent([{"binding": binding.id, "role": binding.role} | some binding in bindings.naming(profile.workload.account)], absent)
	not _serve_another(absent, profile.workload.account)
}

# A pod that is restarted may turn healthy without its grant, and get it in a later wave.
_may_catch_up(workload, start) if {
	start == "Sync"
	not workload.kind in {"Job", "Pod"}
	count([id | some id in _dependencies(workload.account); hooks.is_hook(k8s.by_id[id])]) == 0
} else := false

_all_absent(grants, absent) if {
	count(grants) > 0
	every grant in grants {
		count({grant.binding, grant.role} & absent) > 0
	}
}

# Hooks that are there for another pod of the account were written for that one.
_serve_another(absent, account) if {
	count(absent - _ordered) == 0
	some other in workloads.running_as(account)
	some start in deployer.starts(other.object)
	hooks.is_hook(other.object)
	count([id | some id in absent; _absence(id, other, start)]) == 0
} else if {
	count(absent & _ordered) == 0
	_serves_the_release(account)
}

_moment(workload, start) := "for the life of the release" if {
	start == "release"
} else := sprintf("as a %s hook", [start]) if {
	hooks.is_hook(workload.object)
} else := sprintf("from wave %d of a sync", [hooks.wave(workload.object)])

_fix(workload, start) := "make them ordinary objects, not hooks" if {
	start == "release"
} else := sprintf("make them %s hooks with a lower weight or wave", [start]) if {
	hooks.is_hook(workload.object)
} else := "make them ordinary objects of the same wave or an earlier one"
