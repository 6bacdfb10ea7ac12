# METADATA
# description: |
#   The entry for Gatekeeper. It judges the workload under review as the driver would with the inventory as --cluster.
#   A Constraint with `checks: wiring` judges the links of a workload, binding or role instead.
#   Gatekeeper evaluates afresh for every review, so the library sees only what concerns the workload's account.
package gatekeeper

import data.lib.gatekeeper.inventory
import data.lib.gatekeeper.wiring
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.report
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The object's findings, at the levels that the Constraint reports.
# entrypoint: true
violation contains {"msg": _message(found), "details": object.filter(found, {"rule", "level", "object", "permission"})} if {
	some found in _findings
	object.get({"invalid": "failure"}, found.level, found.level) in object.get(_parameters, "report", ["failure"])
}

_parameters := collections.table(input, "parameters")

_settings := object.remove(_parameters, {"checks", "report"})

_document := object.union(
	{"contents": input.review.object},
	{"namespace": input.review.namespace | input.review.namespace != ""},
)

# Undefined for what is being deleted, and for what is reported on its owner.
_workload := _as_workload(_document) if {
	_stays
	not _owned(input.review.object)
}

_stays if {
	object.get(input.review, "operation", "") != "DELETE"
	not input.review.object.metadata.deletionTimestamp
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
		"cluster": [{"contents": body} | some part in _surroundings; some body in part],
		"settings": object.union(_settings, {"levels": {rule: "ignore" | some rule in wiring.rules}}),
		"context": {"completeKinds": ["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"]},
	}
	verdict := report.verdict with input as release
}

_findings := _on_wiring if _parameters.checks == "wiring"

else := _on_permissions

# Some needs only show in the grants, so without those no workload counts as checked.
_on_permissions := [found | some found in _verdict.findings; _concerns(found)] if {
	_workload
	inventory.has_rbac
} else := _not_synced("RBAC objects")

_on_wiring := _not_synced("ServiceAccounts") if {
	not inventory.has_accounts
} else := wiring.of_workload(_workload, _settings) if {
	_workload
} else := wiring.of_rbac(input.review.object, _workload_kinds, _settings) if {
	input.review.object.kind in {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}
	_stays
	inventory.has_accounts
	inventory.has_rbac
}

_not_synced(kinds) := [{
	"rule": "not-synced",
	"level": "failure",
	"object": _workload.id,
	"summary": sprintf("%s was not checked: %s are not synced to Gatekeeper's inventory", [text.label(_workload.id), kinds]),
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

_bindings := inventory.bindings_for({_workload.account})

# ConfigMaps are read where the operator chose to sync them.
_surroundings := [
	_bindings,
	inventory.roles_of(_bindings),
	inventory.account(_workload.account),
	inventory.in_namespace(_workload.namespace, {"ConfigMap"}),
	inventory.cluster_scoped_definitions,
]

# What is granted in excess depends on the needs of all that run as the account.
_siblings := [{"contents": body} |
	_may_have_excess
	some body in inventory.in_namespace(_workload.namespace, _workload_kinds)
	[body.kind, body.metadata.name] != [_workload.kind, _workload.name]
	not _owned(body)
	_as_workload({"contents": body}).account == _workload.account
]

_may_have_excess if _workload.kind == "DaemonSet"

else if {
	workload := _workload # regal ignore:pointless-reassignment
	declared.complete(workload) with input as {"settings": _settings}
}
