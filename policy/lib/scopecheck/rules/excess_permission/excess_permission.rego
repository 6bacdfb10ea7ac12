# METADATA
# title: A workload is granted more than it should have
# description: |
#   It fails for a grant that the workload declares that it must never have. It warns for grants beyond
#   needs that are declared complete, and for write, exec or Secret access of a node monitor.
# custom:
#   fix: Take the rule out of the role, or declare the need.
#   hosts: [driver, conftest, gatekeeper]
package lib.scopecheck.rules.excess_permission

import data.lib.scopecheck.finding
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.text
import data.lib.scopecheck.told

group := "permissions"

findings contains _excess("failure", workload, held, "it is declared never to have this") if {
	some workload in workloads.list
	some forbidden in declared.never(workload)
	held := [entry | some entry in _held(workload.account); _overlaps(entry, forbidden)]
}

findings contains _excess("warning", profile.workload, held, "its needs are declared complete, and this is not among them") if {
	some profile in needs.profiles
	declared.complete(profile.workload)
	_all_known(profile.workload.account)
	held := _unneeded(profile.workload.account)
}

findings contains _excess("warning", profile.workload, held, "a node monitor only reads, and never reads Secrets") if {
	some profile in needs.profiles
	profile.monitor
	not declared.complete(profile.workload)
	not _is_privileged(profile.workload)
	count(workloads.running_as(profile.workload.account)) == 1
	held := [entry | some entry in _unneeded(profile.workload.account); _is_dangerous(entry)]
}

# Each single request that the input's bindings allow an account, with its grant.
_held(account) := [object.union(request, {"grant": grant}) |
	own := {binding.id | some binding in bindings.reaching(account); _is_own(binding, account)}
	some grant in rbac.grants(account)
	grant.binding in own
	some verb in grant.rule.verbs
	some request in _requests(grant, verb)
]

_is_own(binding, account) if bindings.user_key(account) in binding.subjects

else if not binding.object.external

_requests(grant, verb) := array.concat(
	[requests.url({verb}, path) | grant.namespace == ""; some path in grant.rule.urls],
	[{"verbs": {verb}, "group": group, "resource": resource, "name": name, "namespace": grant.namespace, "url": ""} |
		some group in grant.rule.groups
		some resource in grant.rule.resources
		some name in (grant.rule.names | {"" | count(grant.rule.names) == 0})
		not _inert(grant, group, resource)
	],
)

_inert(grant, group, resource) if {
	grant.namespace != ""
	resource != "namespaces"
	kinds.cluster_scoped(group, resource)
}

_overlaps(held, forbidden) if {
	_meet(held.verbs, forbidden.verbs)
	_meet({held.group}, {forbidden.group})
	_same_target(held, forbidden)
	_meet({_or_any(held.name)}, {_or_any(forbidden.name)})
	rbac.scope_matches(held.namespace, forbidden)
}

_same_target(held, forbidden) if {
	[held.url, forbidden.url] == ["", ""]
	_meet({held.resource}, {forbidden.resource, regex.replace(forbidden.resource, `^[^/]*/`, "*/")})
}

_same_target(held, forbidden) if {
	forbidden.url != ""
	rbac.url_matches({"urls": {held.url}}, forbidden)
}

_meet(left, right) if count(((left & right) | ({"*"} & (left | right)))) > 0

_or_any(name) := text.first([name, "*"])

# An account's grants serve all of its workloads.
_unneeded(account) := [entry | some entry in _held(account); not _needed(account, entry)]

_all_known(account) if {
	every profile in _profiles(account) {
		profile.known
	}
}

_profiles(account) := [profile | some profile in needs.profiles; profile.workload.account == account]

# A rule without names is not held against a need with one: few programs promise their objects' names.
_needed(account, held) if {
	some profile in _profiles(account)
	some need in profile.needs
	[need.group, need.resource, need.url] == [held.group, held.resource, held.url]
	count(held.verbs - need.verbs) == 0
	need.namespace in ({held.namespace, told.unknown} | {need.namespace | kinds.cluster_scoped(need.group, need.resource)})
	held.name in ({"", need.name} | {held.name | need.name in {"", told.unknown}})
}

# An agent with power over its node is more than a monitor.
_is_privileged(workload) if {
	some container in workload.containers
	container.securityContext.privileged == true
}

_is_dangerous(held) if held.resource in {"*", "secrets", "pods/exec", "pods/attach", "*/exec"}

_is_dangerous(held) if {
	count(held.verbs & {"*", "create", "update", "patch", "delete", "deletecollection"}) > 0
	not held.resource in {"", "events", "leases"}
	not endswith(held.resource, "reviews")
}

_excess(level, workload, held, why) := {
	"level": level,
	"object": workload.id,
	"summary": sprintf("%s can %s", [text.label(workload.id), concat(", and ", _shortened(merged))]),
	"notes": [finding.note("why", why), finding.note("by", text.series({_path(entry.grant) | some entry in held}))],
	"fix": sprintf("take that out of %s", [text.series({text.label(entry.grant.rule.source) | some entry in held})]),
	"permission": requests.permission(merged[0]),
	"key": level,
	"at": finding.place(held[0].grant.rule.source, ["rules", held[0].grant.rule.index]),
} if {
	merged := [object.union(target, {"verbs": {verb | some entry in held; _target(entry) == target; some verb in entry.verbs}}) |
		some target in {_target(entry) | some entry in held}
	]
}

_target(entry) := object.remove(entry, {"verbs", "grant"})

_path(grant) := sprintf("%s through %s", [text.label(grant.role), text.label(grant.binding)])

_shortened(merged) := array.concat(
	[requests.phrase(request) | some request in array.slice(merged, 0, 6)],
	[sprintf("%d more", [count(merged) - 6]) | count(merged) > 6],
)
