# METADATA
# description: The needs that a host would miss when it sees only workloads and RBAC, and has no facts from Go, for `scopecheck render`.
package lib.scopecheck.report.portable

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told

# METADATA
# description: For each workload with such needs, its index among the documents and the entries for its annotation.
additions := [{"document": profile.workload.object.index, "needs": _merged(missed, profile.workload.namespace)} |
	some i, profile in needs.profiles
	missed := {need | some need in profile.needs; not _request(need) in _seen_alone[i]}
	count(missed) > 0
]

_seen_alone := seen if {
	documents := [object.remove(profile.workload.object.document, {"facts"}) | some profile in needs.profiles]
	granting := [held.document | some held in k8s.objects; held.group in roles.groups]
	alone := {"documents": array.concat(documents, granting), "cluster": input.cluster, "settings": input.settings}
	seen := [{_request(need) | some need in profile.needs} | some profile in needs.profiles] with input as alone
}

_request(need) := object.remove(need, {"reason", "origin", "call", "doubt"})

# Needs that differ only in their resource make one entry.
_merged(missed, own) := [object.union(shared, {"resources": resources | count(resources) > 0}) |
	some shared in {_entry(need, own) | some need in missed}
	resources := {need.resource | some need in missed; need.url == ""; _entry(need, own) == shared}
]

_entry(need, own) := object.union_n([
	{"verbs": need.verbs, "reason": need.reason},
	{"optional": true | need.optional},
	_target(need, own),
])

_target(need, _) := {"nonResourceURLs": [need.url]} if need.url != ""

_target(need, own) := object.union_n([{"apiGroups": [need.group]}, _name(need.name), _place(need.namespace, own)]) if need.url == ""

_name(name) := object.get({"": {}, told.unknown: {"anyName": true}}, name, {"resourceNames": [name]})

_place(namespace, own) := object.get(
	{own: {}, "": {"scope": "cluster"}, told.unknown: {"scope": "any"}},
	namespace, {"namespaces": [namespace]},
)
