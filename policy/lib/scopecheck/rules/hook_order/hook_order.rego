# METADATA
# title: A hook runs while its account, role or binding is not there
# description: |
#   A Helm or Argo CD hook starts before these objects are created, or after they are deleted. It fails when
#   the account is absent, or a grant that meets a required need. It warns when the hook's needs are
#   unknown and none of its grants is there, and when the weights are equal, so that only names decide.
# custom:
#   fix: Make the account, role and binding hooks of the same event, with a lower weight or wave.
#   hosts: [driver, conftest]
#   only_with: [annotation.helm.sh/hook, annotation.argocd.argoproj.io/hook]
package lib.scopecheck.rules.hook_order

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.hooks

group := "wiring"

findings contains {
	"level": level,
	"object": workload.id,
	"summary": sprintf("%s runs %s, but %s %s", [text.label(workload.id), _moment(event), text.label(ids[0]), absent[ids[0]]]),
	"notes": [finding.note("likewise", text.series([text.label(id) | some id in array.slice(ids, 1, count(ids))])) | count(ids) > 1],
	"fix": _fix(event),
	"at": finding.place(ids[0], ["metadata"]),
} if {
	count(_hooked) > 0
	some profile in needs.profiles
	workload := profile.workload
	[level, event, absent] := collections.first({[_level(profile, object.keys(absent), event), event, absent] |
		some event in hooks.events(workload.object)
		absent := {id: _absence(id, workload, event) | some id in _dependencies(workload)}
		count(absent) > 0
	})

	# The account sorts last, and matters most.
	ids := array.reverse(sort(object.keys(absent)))
}

_hooked := {held.id | some held in k8s.objects; hooks.events(held) != {"release"}}

_versions := collections.group([[held.id, position] | some position, held in k8s.objects])

_dependencies(workload) := {workload.account} | {id |
	some binding in bindings.naming(workload.account)
	some id in [binding.id, binding.role]
}

# A chart may render an object twice, as a hook and as an ordinary one. Either will do.
_absence(id, workload, event) := reasons[0] if {
	count({id, workload.id} & _hooked) > 0
	not id in _held_by_cluster
	reasons := [hooks.absence(version, workload.object, event) |
		some position in _versions[id]
		version := k8s.objects[position]
		text.at(version.document, "application") == text.at(workload.object.document, "application")
	]
	count(reasons) == count(_versions[id])
}

_held_by_cluster := {held.id | some held in k8s.cluster}

# Helm's manual promises another order for a tie than its code keeps, and Argo CD has its own.
_level(profile, absent, event) := "warning" if {
	_gravity(profile, absent)
	every id in absent {
		hooks.tied(k8s.by_id[id], profile.workload.object, event)
	}
} else := _gravity(profile, absent)

_gravity(profile, absent) := "failure" if {
	profile.workload.account in absent
} else := "failure" if {
	some need in profile.needs
	not need.optional
	_all_absent(rbac.allowing(profile.workload.account, need), absent)
} else := "warning" if {
	not profile.known
	_all_absent([{"binding": binding.id, "role": binding.role} | some binding in bindings.naming(profile.workload.account)], absent)
}

_all_absent(grants, absent) if {
	count(grants) > 0
	every grant in grants {
		count({grant.binding, grant.role} & absent) > 0
	}
}

_moment(event) := "for the life of the release" if event == "release"

else := sprintf("as a %s hook", [event])

_fix(event) := "make them ordinary objects, not hooks" if event == "release"

else := sprintf("make them %s hooks with a lower weight or wave", [event])
