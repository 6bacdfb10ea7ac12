# METADATA
# title: A chart breaks one of its contracts
# description: |
#   scopecheck test runs this rule once for each contract and setting. It fails when a workload is refused
#   what it can do by contract, is allowed what it cannot, or runs as another account; when an object that is
#   absent by contract is rendered; and when a selector matches no workload. An answer that rests on a role
#   from elsewhere fails too, since nothing was shown.
# custom:
#   fix: Mend the chart, or change the contract if the promise has changed.
#   hosts: [driver]
#   only_with: [context.contract]
package lib.scopecheck.rules.contract

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.format
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.holdings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.shortfall
import data.lib.scopecheck.rules.ineffective_rule.spelling
import data.lib.scopecheck.told
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

group := "contracts"

findings contains {"level": "invalid", "object": "", "summary": concat(": ", [key, problem]), "key": problem} if {
	some key in ["can", "cannot"]
	some problem in format.problems(_contract[key])
}

# Nothing is ever allowed on a misspelt resource, so such a promise could not fail.
findings contains {"level": "invalid", "object": "", "summary": problem, "key": problem} if {
	some entry in _contract.cannot
	not "extensions" in entry.apiGroups
	some fault in spelling.faults({
		"groups": {name | some name in entry.apiGroups},
		"resources": {resource | some resource in entry.resources},
		"verbs": {verb | some verb in entry.verbs},
	})
	problem := sprintf("cannot: %s: %s", [fault.target, fault.why])
}

findings contains _broken("", "selector", sprintf("no workload matches %q%s", [_contract.workload, among]), {}) if {
	count(_selected) == 0
	ids := {workload.id | some workload in workloads.list}
	among := concat("", [concat(" ", ["; the release has", text.series(ids)]) | count(ids) > 0])
}

findings contains _broken(workload.id, "account", summary, {}) if {
	pattern := _contract.account
	some workload in _selected
	not settings.picks(concat("/", ["ServiceAccount", pattern]), workload.account)
	summary := sprintf("%s runs as %s, not as %s", [text.label(workload.id), text.label(workload.account), pattern])
}

findings contains _broken(workload.id, "can", sprintf("%s cannot %s", [text.label(workload.id), requests.phrase(denied)]), details) if {
	some workload in _selected
	some request in _requests("can", workload.namespace)
	rbac.decision(workload.account, request) == "denied"
	denied := object.union(request, {"verbs": rbac.denied_verbs(workload.account, request)})
	nearest := shortfall.nearest(workload.account, denied)
	details := {
		"notes": [finding.note("has", nearest.text)],
		"fix": shortfall.fix(workload.account, [denied]),
		"permission": requests.permission(denied),
		"at": finding.place(object.get(nearest, "role", ""), object.get(nearest, "path", [])),
	}
}

findings contains _broken(workload.id, "cannot", sprintf("%s can %s", [text.label(workload.id), described.phrase]), details) if {
	some workload in _selected
	held := [entry | some request in _requests("cannot", told.unknown); some entry in holdings.overlapping(workload.account, request)]
	described := holdings.described(held)
	details := {
		"notes": [finding.note("by", described.paths)],
		"permission": described.permission,
		"at": finding.place(held[0].grant.rule.source, ["rules", held[0].grant.rule.index]),
	}
}

findings contains _broken(workload.id, "can", summary, {"fix": "pass the role with --cluster"}) if {
	some workload in _selected
	roles := {text.label(binding.role) |
		some request in array.concat(_requests("can", workload.namespace), _requests("cannot", told.unknown))
		rbac.decision(workload.account, request) == "unknown"
		some binding in rbac.unresolved(workload.account, request)
	}
	count(roles) > 0
	summary := sprintf("%s is bound to %s, which the input does not hold", [text.label(workload.id), text.series(roles)])
}

findings contains _broken(present[0].id, concat(" ", ["absent", pattern]), summary, {}) if {
	some pattern in _contract.absent
	present := [held | some held in k8s.objects; settings.picks(pattern, held.id)]
	summary := sprintf("the release holds %s", [text.series({text.label(held.id) | some held in present})])
}

findings contains _broken(shared[0].id, "namespaced", summary, {}) if {
	_contract.namespaced
	shared := [held | some held in k8s.objects; held.namespace == ""]
	summary := sprintf("the release holds the cluster-scoped %s", [text.series({text.label(held.id) | some held in shared})])
}

_contract := input.context.contract

_selected := [workload | some workload in workloads.list; settings.picks(_contract.workload, workload.id)]

_requests(key, namespace) := [request | some entry in _contract[key]; some request in declared.expand(entry, namespace, "annotation")]

_broken(id, key, summary, details) := object.union({"level": "failure", "object": id, "summary": summary, "key": key}, details)
