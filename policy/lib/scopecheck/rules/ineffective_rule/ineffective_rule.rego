# METADATA
# title: A rule grants nothing where it stands
# description: |
#   The API server stores such a rule and never matches it: a cluster-scoped kind that is only bound in a
#   namespace; a wrong or retired group, or a version in a group; a misspelt resource or verb; resourceNames
#   that cannot match, or that miss the name under which the release renders the object. It is a warning.
#   It is silent where another grant covers the intent, where missing-permission reports the resource, and on
#   the roles that Kubernetes itself maintains.
# custom:
#   fix: Correct the rule as the finding says, or remove it.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.ineffective_rule

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.rules.ineffective_rule.names
import data.lib.scopecheck.rules.ineffective_rule.scope
import data.lib.scopecheck.rules.ineffective_rule.spelling
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring

group := "wiring"

findings contains {
	"level": "warning",
	"object": role.id,
	"summary": sprintf("%s grants nothing on %s%s: %s", [
		text.label(role.id),
		text.series({fault.target | some fault in alike}),
		concat("", [concat(" ", [" to", wiring.labels(sufferers)]) | count(sufferers) > 0]),
		why,
	]),
	"fix": alike[0].fix,
	"permission": requests.permission(alike[0].intent),
	"key": alike[0].kind,
	"workloads": [workload.id | some workload in sufferers],
	"at": {"document": role.index, "path": ["rules", alike[0].index]},
	"extra": {"permissions": [requests.permission(fault.intent) | some fault in alike] | count(alike) > 1},
} if {
	some role in roles.objects
	not role.external
	k8s.label(role, "kubernetes.io/bootstrapping") == ""
	faults := [fault | some fault in _faults(role); not _is_covered(role, fault.intent)]
	some why in {fault.why | some fault in faults}
	alike := [fault | some fault in faults; fault.why == why]
	sufferers := [workload | some account in _accounts(role.id); some workload in workloads.running_as(account)]
}

# A fault has kind, target (in words), why, fix, and intent: the request that its author meant to allow.
_faults(role) := [object.union(fault, {"index": rule.index}) |
	some rule in roles.written(role.id)
	some found in [scope.faults(role, rule), spelling.faults(rule), names.faults(role, rule)]
	some fault in found
]

_accounts(role_id) := {bindings.account_of(key) | some binding in bindings.to_role(role_id); some key in binding.subjects}

_is_covered(role, intent) if {
	some account in _accounts(role.id)
	gaps.reported(account, intent.resource)
} else if {
	count(_accounts(role.id)) > 0
	every account in _accounts(role.id) {
		count(rbac.allowing(account, intent)) + count(rbac.unresolved(account, intent)) > 0
	}
} else if {
	count(_accounts(role.id)) == 0
	some rule in roles.written(role.id)
	rbac.resource_matches(rule, intent)
	rbac.verb_matches(rule, intent)
	rbac.covers({"namespace": role.namespace, "rule": rule}, intent)
}
