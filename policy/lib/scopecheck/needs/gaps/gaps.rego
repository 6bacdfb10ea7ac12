# METADATA
# description: |
#   Needs that no grant meets. A gap is a request with the denied verbs only, and with workload, names,
#   optional, reasons, origins and unknown (a role or binding that the input does not hold may allow it).
package lib.scopecheck.needs.gaps

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: For each workload with gaps, its profile and those gaps, one for each resource and namespace.
by_workload := [{"profile": profile, "gaps": found} |
	some profile in needs.profiles
	found := _merged(profile.workload.account, _denied(profile.workload.account, profile.needs))
	count(found) > 0
]

# METADATA
# description: Whether a workload of an account is denied a need on a resource, so that missing-permission speaks of it.
reported(account, resource) if [account, resource] in _reported

# METADATA
# description: The gaps of all the workloads that run as an account.
of_account(account) := [gap | some position in _by_account[account]; some gap in by_workload[position].gaps]

# METADATA
# description: Some gaps in words, such as "get pods in namespace demo, nor list nodes cluster-wide".
phrase(denied) := concat(", nor ", [concat(" ", array.concat([text.series(verbs), text.series(targets)], place)) |
	some [verbs, place] in {[gap.verbs, _place(gap)] | some gap in denied}
	targets := {_target(gap) | some gap in denied; [gap.verbs, _place(gap)] == [verbs, place]}
])

_place(gap) := [requests.where(requests.namespace(gap)) | gap.url == ""]

_target(gap) := requests.target(gap) if {
	"" in gap.names
} else := requests.target(object.union(gap, {"name": text.series(gap.names - {told.unknown})}))

_by_account := collections.group([[entry.profile.workload.account, position] | some position, entry in by_workload])

_reported := {[entry.profile.workload.account, gap.resource] |
	some entry in by_workload
	some gap in entry.gaps
	not gap.unknown
}

_denied(account, wanted) := {object.union(need, {"verbs": verbs}) |
	some need in wanted
	verbs := rbac.denied_verbs(account, need)
	count(verbs) > 0
}

_merged(account, denied) := [gap |
	listed := [need | some need in denied]
	some positions in collections.group([[_key(need), position] | some position, need in listed])
	alike := [listed[position] | some position in positions]
	some optional in {need.optional | some need in alike}
	required_verbs := {verb | optional; some need in alike; not need.optional; some verb in need.verbs}
	members := [need | some need in alike; need.optional == optional; count(need.verbs - required_verbs) > 0]
	gap := _gap(account, members, required_verbs)
]

_key(need) := concat(" ", [need.group, need.resource, need.url, need.namespace])

_gap(account, members, reported_verbs) := object.union(members[0], {
	"verbs": {verb | some need in members; some verb in need.verbs} - reported_verbs,
	"name": _common_name(names),
	"names": names,
	"parts": members,
	"reasons": {need.reason | some need in members},
	"origins": {need.origin | some need in members},
	"unknown": (count(rbac.unresolved(account, members[0])) + count(k8s.unlisted_bindings)) > 0,
}) if {
	names := {need.name | some need in members}
}

_common_name(names) := collections.first(names) if count(names) == 1

else := ""
