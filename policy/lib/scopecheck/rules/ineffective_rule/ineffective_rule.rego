# METADATA
# title: A rule grants nothing where it stands
# description: |
#   The API server stores such a rule and never matches it: a cluster-scoped kind that is only bound in a
#   namespace; a wrong or retired group, or a version in a group; a misspelt resource or verb; resourceNames
#   that cannot match, or that miss the name under which the release renders the object. It is a warning.
#   It is silent where another grant covers the intent, where missing-permission reports the resource, and on
#   the roles that Kubernetes itself maintains. So it is on a cluster-scoped kind that the programs are known not to need.
# custom:
#   fix: Correct the rule as the finding says, or remove it.
#   hosts: [driver, conftest, gatekeeper-audit]
package lib.scopecheck.rules.ineffective_rule

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.declared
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
	"summary": sprintf("%s %s on %s%s: %s", [
		text.label(role.id),
		_shortfall(alike),
		text.series({fault.target | some fault in alike}),
		concat("", [concat(" ", [" to", wiring.labels(sufferers)]) | count(sufferers) > 0]),
		why,
	]),
	"fix": alike[0].fix,
	"permission": requests.permission(alike[0].intent),
	"key": alike[0].kind,
	"cause": concat(" ", array.concat([role.name, why], sort({fault.target | some fault in alike}))),
	"workloads": [workload.id | some workload in sufferers],
	"at": {"document": role.index, "path": ["rules", alike[0].index]},
	"extra": {"permissions": [requests.permission(fault.intent) | some fault in alike] | count(alike) > 1},
} if {
	some role in roles.objects
	not role.external
	k8s.label(role, "kubernetes.io/bootstrapping") == ""
	faults := [fault | some fault in _faults(role); not _is_covered(role, fault.intent); not _is_needless(role, fault)]
	some why in {fault.why | some fault in faults}
	alike := [fault | some fault in faults; fault.why == why]
	sufferers := [workload | some account in _accounts(role.id); some workload in workloads.running_as(account)]
}

# A fault has kind, target (in words), why, fix, and intent: the request that its author meant to allow.
# It is partial where the rule still works for other names.
_faults(role) := [object.union(fault, {"index": rule.index, "verbs": rule.verbs}) |
	some rule in roles.written(role.id)
	some found in [scope.faults(role, rule), spelling.faults(rule), names.faults(role, rule)]
	some fault in found
]

_shortfall(faults) := "grants nothing" if {
	every fault in faults {
		fault.intent.verbs == fault.verbs
		not fault.partial
	}
} else := sprintf("does not grant %s", [text.series({verb | some fault in faults; some verb in fault.intent.verbs})])

# A mode that confines a role often leaves its cluster-scoped rules in. They are harmless where nothing asks for them.
_is_needless(role, fault) if {
	fault.kind == "scope"
	served := [workload | some account in _accounts(role.id); some workload in workloads.running_as(account)]
	count(served) > 0
	every workload in served {
		workload.id in _fully_known
	}
}

_fully_known := {profile.workload.id | some profile in needs.profiles; profile.coverage == "known"; not _declares_some(profile.workload)}

_declares_some(workload) if {
	declared.exist(workload)
	not declared.complete(workload)
}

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
