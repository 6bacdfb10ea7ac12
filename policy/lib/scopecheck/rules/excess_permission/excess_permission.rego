# METADATA
# title: A workload is granted more than it should have
# description: |
#   It fails for a grant that the workload declares that it must never have. It warns for grants beyond
#   needs that are declared complete, and for write, exec or Secret access of a workload that is declared or
#   catalogued as a node monitor.
# custom:
#   fix: Take the rule out of the role, or declare the need.
#   hosts: [driver, conftest, gatekeeper]
package lib.scopecheck.rules.excess_permission

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.rbac.holdings
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

group := "permissions"

findings contains _excess("failure", workload, held, "it is declared never to have this") if {
	some workload in workloads.list
	some forbidden in declared.never(workload)
	held := holdings.overlapping(workload.account, forbidden)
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
	count(workloads.running_as(profile.workload.account)) == 1
	held := [entry | some entry in _unneeded(profile.workload.account); _is_dangerous(entry)]
}

# An account's grants serve all of its workloads.
_unneeded(account) := [entry | some entry in holdings.of(account); not _needed(account, entry)]

_all_known(account) if {
	every profile in _profiles(account) {
		profile.coverage == "known"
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

_is_dangerous(held) if held.resource in {"*", "secrets", "pods/exec", "pods/attach", "*/exec"}

_is_dangerous(held) if {
	count(held.verbs & {"*", "create", "update", "patch", "delete", "deletecollection"}) > 0
	not held.resource in {"", "events", "leases"}
	not endswith(held.resource, "reviews")
}

_excess(level, workload, held, why) := {
	"level": level,
	"object": workload.id,
	"summary": sprintf("%s can %s", [text.label(workload.id), described.phrase]),
	"notes": [finding.note("why", why), finding.note("by", described.paths)],
	"fix": concat("; ", array.concat(
		[sprintf("take that out of %s", [text.series(editable)]) | count(editable) > 0],
		sort({sprintf("have %s bind a narrower role than %s", [text.label(entry.grant.binding), text.label(entry.grant.role)]) |
			some entry in held
			not _is_editable(entry.grant)
		}),
	)),
	"permission": described.permission,
	"key": level,
	"at": _place(held[0].grant),
} if {
	described := holdings.described(held)
	editable := {text.label(entry.grant.rule.source) | some entry in held; _is_editable(entry.grant)}
}

# A built-in role, or one that the cluster holds already, serves others too.
_is_editable(grant) if k8s.by_id[grant.rule.source].external == false

_place(grant) := finding.place(grant.rule.source, ["rules", grant.rule.index]) if _is_editable(grant)

else := finding.place(grant.binding, ["roleRef"])
