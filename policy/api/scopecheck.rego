# METADATA
# description: What a user's own conftest rules can ask about the combined input. See docs/own-rules.md.
package scopecheck

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.format
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.scopecheck.host

# METADATA
# description: Every object, with id, kind, name, namespace ("" when cluster-scoped) and object (the manifest).
objects := found if {
	found := [_described(entry) | some entry in k8s.objects] with input as host.release
}

# METADATA
# description: The objects that make pods, each also with account (an id), pod (the pod's spec), containers and needs.
workloads := found if {
	found := [_workload(profile) | some profile in needs.profiles] with input as host.release
}

# METADATA
# description: Whether the workload's account is allowed all of a permission, written as in the scopecheck/needs annotation.
can(workload, permission) if decision(workload, permission) == "allowed"

# METADATA
# description: Whether some of a permission is certainly refused. Where a bound role is not in the input, neither this nor can holds.
cannot(workload, permission) if decision(workload, permission) == "denied"

# METADATA
# scope: document
# description: '"allowed", "denied" or "unknown". A malformed permission stops the evaluation, so that a slip never passes.'
decision(workload, permission) := answer if {
	decisions := _decisions(workload, permission) with input as _authorization
	answer := [worst | some worst in ["denied", "unknown", "allowed"]; worst in decisions][0]
}

# Rego cannot raise an error, but a function with two results is one.
decision(_, permission) := _malformed_permission(permission) if count(format.problems([permission])) > 0

_malformed_permission(_) := "denied"

_malformed_permission(permission) := format.problems([permission])

_decisions(workload, permission) := {rbac.decision(workload.account, request) |
	some request in declared.expand(permission, workload.namespace, "annotation")
}

# Each question indexes its input afresh, so that holds only what the authorizer reads.
_authorization := object.union(host.release, {"documents": [document |
	some document in host.release.documents
	regex.match(`(Role|RoleBinding|CustomResourceDefinition)$`, document.contents.kind)
]})

_described(entry) := object.union(object.filter(entry, {"id", "kind", "name", "namespace"}), {"object": entry.body})

_workload(profile) := object.union_n([
	_described(profile.workload.object),
	object.filter(profile.workload, {"account", "pod", "containers"}),
	{"needs": [object.union(requests.permission(need), object.filter(need, {"optional", "reason"})) | some need in profile.needs]},
])
