# METADATA
# description: |
#   The entry for Gatekeeper. It judges the workload under review as the driver would with the inventory as --cluster.
#   Gatekeeper evaluates afresh for every review, so the library sees only what concerns the workload's account.
package gatekeeper

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.report
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The workload's findings, at the levels that the Constraint reports.
# entrypoint: true
violation contains {"msg": _message(found), "details": object.filter(found, {"rule", "level", "object", "permission"})} if {
	some found in _findings
	object.get({"invalid": "failure"}, found.level, found.level) in object.get(_parameters, "report", ["failure"])
}

_parameters := collections.table(input, "parameters")

_settings := object.remove(_parameters, {"report"})

_document := object.union(
	{"contents": input.review.object},
	{"namespace": input.review.namespace | input.review.namespace != ""},
)

# Undefined for what is being deleted, and for what is reported on its owner.
_workload := _as_workload(_document) if {
	object.get(input.review, "operation", "") != "DELETE"
	not input.review.object.metadata.deletionTimestamp
	not _owned(input.review.object)
}

_as_workload(document) := workload if {
	alone := {"documents": [document], "settings": _settings}
	workload := workloads.list[0] with input as alone
}

_owned(body) if {
	some owner in body.metadata.ownerReferences
	owner.controller == true
	owner.kind in (_workload_kinds | {"Node"})
}

_workload_kinds := {"CronJob", "DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"} | {custom.kind |
	some custom in _settings.workloadKinds
}

_verdict := verdict if {
	release := {
		"documents": array.concat([_document], _siblings),
		"cluster": [{"contents": body} | some part in [_bindings, _roles, _members, _account, _surroundings]; some body in part],
		"settings": _settings,
		"context": {"completeKinds": ["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"]},
	}
	verdict := report.verdict with input as release
}

# Some needs only show in the grants, so without those no workload counts as checked.
_findings := [found | some found in _verdict.findings; _concerns(found)] if {
	_workload
	_synced
} else := [{
	"rule": "not-synced",
	"level": "failure",
	"object": _workload.id,
	"summary": concat(" ", [text.label(_workload.id), "was not checked: RBAC objects are not synced to Gatekeeper's inventory"]),
	"fix": "apply scopecheck's sync.yaml, and wait until Gatekeeper has caught up",
	"notes": [],
}]

_concerns(found) if found.object in {_workload.id, ""}

_concerns(found) if _workload.id in found.workloads

# An audit keeps 256 characters of a message, so the fix comes before the explanations.
_message(found) := report.message(
	sprintf("%s [%s]", [found.summary, found.rule]),
	array.concat([finding.note("fix", found.fix)], found.notes),
)

# The rest reads the inventory. It spells each path out, since OPA converts all of a value that is passed around.
# Under gator, an object lies in `cluster` whenever it names no namespace, and in `namespace` whenever it names one.

# A cluster serves only the first, but gator is also given old manifests.
_rbac := ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"]

_default_namespace := text.first([text.at(_settings, "namespace"), "default"])

_synced if data.inventory.cluster[_rbac[_]][_][_].kind

_synced if data.inventory.namespace[_][_rbac[_]][_][_].kind

# A subject's name is the quickest test. The library decides which of these bindings really reach the account.
_subject_names := {split(_workload.account, "/")[2]} | {regex.replace(key, `^\w+:`, "") |
	some key in bindings.subject_keys(_workload.account)
}

# These loops are most of a review's time. A variable is quicker to read than a rule.
_bindings := array.concat(
	[binding |
		names := _subject_names # regal ignore:pointless-reassignment
		some version in _rbac
		some kind in ["ClusterRoleBinding", "RoleBinding"]
		by_name := data.inventory.cluster[version][kind]
		some binding in by_name
		names[binding.subjects[_].name]
	],
	[binding |
		names := _subject_names # regal ignore:pointless-reassignment
		some version in _rbac
		by_kind := data.inventory.namespace[_][version]
		some kind in ["ClusterRoleBinding", "RoleBinding"]
		some binding in by_kind[kind]
		names[binding.subjects[_].name]
	],
)

_roles contains _settled(role) if {
	some binding in _bindings
	some role in _named(binding.roleRef.kind, _namespace_of(binding), binding.roleRef.name)
}

_namespace_of(body) := text.first([text.at(body.metadata, "namespace"), _default_namespace])

_named("Role", namespace, name) := array.concat(
	[role | role := data.inventory.namespace[namespace][_rbac[_]].Role[name]],
	[role | namespace == _default_namespace; role := data.inventory.cluster[_rbac[_]].Role[name]],
)

_named("ClusterRole", _, name) := found if {
	found := [role | role := data.inventory.cluster[_rbac[_]].ClusterRole[name]]
	count(found) > 0
} else := [role | role := data.inventory.namespace[_][_rbac[_]].ClusterRole[name]]

# In a live cluster the controller has written an aggregated role's rules already.
_settled(role) := object.remove(role, {"aggregationRule"}) if {
	role.metadata.uid
	count(role.rules) > 0
} else := role

# The roles that may feed an aggregated one, or a built-in one that the inventory lacks.
_members := [role |
	_aggregation_is_open
	role := data.inventory.cluster[_rbac[_]].ClusterRole[name]
	not name in _bound_cluster_roles
]

_bound_cluster_roles contains role.metadata.name if {
	some role in _roles
	role.kind == "ClusterRole"
}

_aggregation_is_open if _roles[_].aggregationRule

else if {
	some binding in _bindings
	binding.roleRef.name in ({"admin", "edit", "view"} - _bound_cluster_roles)
}

_account := [account |
	some account in _neighbours({"ServiceAccount"})
	account.metadata.name == split(_workload.account, "/")[2]
]

# These are read where the operator chose to sync them.
_surroundings := array.concat(_neighbours({"ConfigMap"}), [definition |
	some definition in data.inventory.cluster["apiextensions.k8s.io/v1"].CustomResourceDefinition
	definition.spec.scope == "Cluster"
])

# What is granted in excess depends on the needs of all that run as the account.
_siblings := [{"contents": body} |
	_may_have_excess
	some body in _neighbours(_workload_kinds)
	[body.kind, body.metadata.name] != [_workload.kind, _workload.name]
	not _owned(body)
	_as_workload({"contents": body}).account == _workload.account
]

_may_have_excess if _workload.kind == "DaemonSet"

else if {
	workload := _workload # regal ignore:pointless-reassignment
	declared.complete(workload) with input as {"settings": _settings}
}

_neighbours(kinds) := array.concat(
	[body | some kind in kinds; body := data.inventory.namespace[_workload.namespace][_][kind][_]],
	[body | _workload.namespace == _default_namespace; some kind in kinds; body := data.inventory.cluster[_][kind][_]],
)
