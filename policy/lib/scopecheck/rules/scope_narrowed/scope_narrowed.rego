# METADATA
# title: A setting takes a permission away, and the program is not told
# description: |
#   Under one setting an account loses a permission: it shrinks from the cluster to a namespace, moves to
#   another namespace, or is dropped. The pod's command, environment and mounted configuration stay as they
#   are without that setting, so the program still asks for it. This takes no knowledge of the program, and
#   is a warning. It gives way to missing-permission. It is silent for a switch that is named for the grant
#   that it withdraws, for a program that is told the namespace already, and for a pod that only shares the account.
# custom:
#   fix: Tell the program of the setting, keep the grant, or leave the workload out under that setting.
#   hosts: [driver]
#   only_with: [previous]
package lib.scopecheck.rules.scope_narrowed

import data.lib.scopecheck.change
import data.lib.scopecheck.change.handover
import data.lib.scopecheck.change.narrowing
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.util.text

group := "permissions"

findings contains {
	"level": "warning",
	"object": workload.id,
	"summary": sprintf("%s can no longer %s, and is not told", [text.label(workload.id), _phrase(shown, count(lost))]),
	"notes": [
		finding.note("because", sprintf("%s takes that from %s, and nothing that the pod is given says so", [
			change.setting.key, text.label(workload.account),
		])),
	],
	"fix": "pass the setting on to the program, keep the grant, or leave the workload out under this setting",
	"permission": requests.permission(shown[0]),
	"causes": array.concat(
		[concat(" ", [workload.account, "narrowed by", change.setting.key])],
		[concat(" ", [workload.id, verb, request.resource, ""]) | some request in lost; some verb in request.verbs],
	),
	"extra": {"permissions": [requests.permission(request) | some request in lost] | count(lost) > 1},
} if {
	input.previous
	some workload in workloads.list
	not _gives_way(workload)
	lost := sort(narrowing.untold(workload))
	count(lost) > 0
	resources := {request.resource | some request in lost}
	not _fails_already(workload, resources)
	not _keeps_what_it_needs(workload, resources)
	shown := _shown(lost)
}

# One cause gives one finding, and missing-permission knows more.
_fails_already(workload, resources) if {
	not handover.withdraws_from(workload)
	some entry in gaps.by_workload
	entry.profile.workload.id == workload.id
	some gap in entry.gaps
	gap.resource in resources
}

# A chart that narrows a resource, and keeps just the cluster-wide verbs that are needed of it, was trimmed with care.
_keeps_what_it_needs(workload, resources) if {
	some profile in needs.profiles
	profile.workload.id == workload.id
	some need in profile.needs
	need.resource in resources
	requests.namespace(need) == ""
	rbac.decision(workload.account, need) == "allowed"
}

_gives_way(workload) if {
	_known_to_manage(workload)
	not _is_left_wanting(workload)
}

# missing-permission leaves this to the user, though a switch for the scope hardly means that.
_is_left_wanting(workload) if {
	handover.withdraws_from(workload)
	count(gaps.of_account(workload.account)) > 0
}

# What the catalogue or a script says that a pod needs is missing-permission's to judge.
_known_to_manage(workload) if {
	some profile in needs.profiles
	profile.workload.id == workload.id
	count(profile.programs) >= count(workload.pod.containers)
	count(profile.unchecked) == 0
}

_known_to_manage(workload) if {
	workload.facts.needs
	count(object.get(workload.facts, "unresolved", [])) == 0
}

# A program's own resources say the most, so they come first. Each group is named once before any is named twice.
_shown(lost) := [entry[3] | some entry in array.slice(ranked, 0, 4)] if {
	ranked := sort([[_position(request, lost), _is_built_in(request.group), request.resource, request] | some request in lost])
}

_position(request, lost) := count([other | some other in lost; other.group == request.group; other.resource < request.resource])

_is_built_in(api_group) := regex.match(`^[^.]*$|\.k8s\.io$`, api_group)

_phrase(shown, total) := concat("", [
	concat(", nor ", [requests.phrase(request) | some request in shown]),
	concat("", [sprintf(" (and %d more)", [total - count(shown)]) | total > count(shown)]),
])
