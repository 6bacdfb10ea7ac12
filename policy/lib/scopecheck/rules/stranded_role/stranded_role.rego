# METADATA
# title: A setting moves a workload and leaves its Role behind
# description: |
#   A RoleBinding lay in the namespace of the workload that it serves. A setting moves the workload, and the binding
#   follows it by name but stays where it was, so the workload has those rights only in a namespace that it has left.
#   It is a warning. It is silent where the workload is told of the old namespace or has the rights in the new one,
#   and where missing-permission reports them.
# custom:
#   fix: Give the Role and its RoleBinding the same namespace as the workload.
#   hosts: [driver]
#   only_with: [previous]
package lib.scopecheck.rules.stranded_role

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.construction

group := "wiring"

findings contains {
	"level": "warning",
	"object": binding.id,
	"summary": sprintf("%s stays behind, while %s moves to namespace %s and has no such rights there", [
		text.label(binding.id), text.label(workload.id), workload.namespace,
	]),
	"notes": [finding.note("lost", text.series(lost))],
	"fix": sprintf("render the binding and its role in namespace %s, as the workload is", [workload.namespace]),
	"cause": concat(" ", ["moving", workload.account]),
	"workloads": [moved.id | some moved in left],
	"at": finding.place(binding.id, ["metadata"]),
} if {
	some binding in bindings.list
	binding.namespace != ""
	left := [moved | some key in binding.subjects; some moved in _having_left(binding, bindings.account_of(key))]
	workload := left[0]
	not _is_told_of(left, binding.namespace)
	lost := _lost(workload, binding.role)
	count(lost) > 0
	count([resource | some resource in lost; gaps.reported(workload.account, resource)]) == 0
}

_having_left(binding, account) := [workload |
	split(account, "/")[1] != binding.namespace
	split(construction.earlier(binding.id), "/")[1] == binding.namespace
	some workload in workloads.running_as(account)
	split(construction.earlier(workload.id), "/")[1] == binding.namespace
]

_is_told_of(moved, namespace) if {
	some workload in moved
	some container in workload.containers
	namespace in regex.find_n(`[a-z0-9][a-z0-9.-]*`, json.marshal(object.filter(container, {"command", "args", "env"})), -1)
}

_lost(workload, role) := {resource |
	some rule in roles.rules(role)
	some api_group in rule.groups
	some resource in rule.resources
	rbac.decision(workload.account, requests.resource(rule.verbs, api_group, resource, told.unknown, workload.namespace)) == "denied"
}
