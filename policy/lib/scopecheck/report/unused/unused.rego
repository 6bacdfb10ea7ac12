# METADATA
# description: The grants that no need uses, for `scopecheck needs --unused`.
package lib.scopecheck.report.unused

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.holdings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told

# METADATA
# description: Each bound account with its unused grants, or else with the workloads that keep it from being judged.
accounts := [{
	"account": account,
	"unknown": unknown,
	"idle": not_run,
	"grants": [grant | [count(unknown), not_run] == [0, false]; some grant in _surplus(account)],
	"foreign": {binding.role | some binding in _own_bindings(account); not roles.exists(binding.role)},
} |
	some account in (workloads.accounts | _named)
	count(_own_bindings(account)) > 0
	not_run := count(_profiles(account)) == 0
	unknown := {profile.workload.id | some profile in _profiles(account); profile.coverage != "known"}
]

_named := {bindings.account_of(key) | some binding in bindings.list; some key in binding.subjects}

_own_bindings(account) := [binding | some binding in bindings.reaching(account); not binding.object.external]

_profiles(account) := [profile | some profile in needs.profiles; profile.workload.account == account]

# A marker or a reference says what the project grants itself, which is no sign that it is used.
_needs(account) := {need | some profile in _profiles(account); some need in profile.needs; not need.origin in {"marker", "reference"}}

_surplus(account) := [{
	"phrase": _phrase(object.union(target, {"verbs": verbs})),
	"remark": remark,
	"role": source,
	"at": finding.place(source, ["rules", index]),
} |
	judged := {[[rule.source, rule.index, object.remove(held, {"verbs", "grant"}), _remark(account, held)], min(held.verbs)] |
		some held in holdings.of(account)
		rule := held.grant.rule
	}
	some [source, index, target, remark] in {key | some [key, _] in judged}
	verbs := {verb | some [key, verb] in judged; key == [source, index, target, remark]}
]

_phrase(held) := requests.phrase(object.union(held, {
	"verbs": {object.get({"*": "do anything with"}, verb, verb) | some verb in held.verbs},
	"resource": object.get({"*": "all resources"}, held.resource, held.resource),
	"group": object.get({"*": ""}, held.group, held.group),
	"url": object.get({"*": "of any path"}, held.url, held.url),
}))

# Undefined for a grant that is needed as it stands.
_remark(account, held) := "" if {
	count(_users(account, held)) == 0
} else := " (a wildcard, of which only a part is used)" if {
	"*" in (held.verbs | {held.group, held.resource})
} else := " (used in single namespaces only)" if {
	held.namespace == ""
	every need in _users(account, held) {
		not requests.namespace(need) in {"", told.unknown}
		need.url == ""
	}
}

_users(account, held) := {need |
	some need in _needs(account)
	rule := {
		"verbs": held.verbs, "groups": {held.group}, "resources": {held.resource},
		"names": {held.name} - {""}, "urls": {held.url} - {""},
	}
	rbac.verb_matches(rule, need)
	rbac.resource_matches(rule, need)
	rbac.covers({"namespace": held.namespace, "rule": rule}, need)
}
