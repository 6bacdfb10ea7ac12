# METADATA
# description: What the driver's commands other than check ask of the library.
package lib.scopecheck.report.queries

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.holdings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.rbac.shortfall
import data.lib.scopecheck.report.notices
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: Each workload with its needs, and what grants them.
workloads := [{
	"id": profile.workload.id,
	"document": profile.workload.object.index,
	"account": profile.workload.account,
	"known": profile.coverage != "unknown",
	"unchecked": told.pick(profile.coverage == "unknown", profile.unchecked, profile.unknown),
	"needs": [object.union(need, _answer(profile.workload.account, need)) | some need in profile.needs],
} |
	some profile in needs.profiles
]

# METADATA
# description: The answers to input.context.questions, each an account and a request with one verb.
answers := [_answer(question.account, _request(question)) | some question in input.context.questions]

# METADATA
# description: Each workload with the single requests that it is allowed, and the roles from elsewhere that it is bound to.
held := [{
	"id": workload.id,
	"account": workload.account,
	"allowed": {object.union(object.remove(entry, {"verbs", "grant"}), {"verb": min(entry.verbs), "target": target}) |
		some entry in holdings.of(workload.account)
		target := trim_space(requests.phrase(object.union(entry, {"verbs": set()})))
	},
	"foreign": {text.label(binding.role) | some binding in bindings.reaching(workload.account); not roles.exists(binding.role)},
} |
	some profile in needs.profiles
	workload := profile.workload
]

# METADATA
# description: The input that the policy cannot read.
invalid := [object.union(notice, {"at": finding.place(notice.object, [])}) |
	some notice in notices.findings
	notice.level == "invalid"
]

_request(question) := requests.url({question.verb}, question.url) if question.url != ""

else := requests.resource({question.verb}, question.group, question.resource, question.name, question.namespace)

_answer(account, request) := object.union(_details(decision, account, request), {
	"decision": decision,
	"phrase": requests.phrase(request),
	"permission": requests.permission(request),
	"grants": [{
		"binding": grant.binding,
		"role": grant.role,
		"source": grant.rule.source,
		"rule": {key: items | some key, part in _rule_keys; items := grant.rule[part]; count(items) > 0},
		"at": finding.place(grant.rule.source, ["rules", grant.rule.index]),
	} |
		some grant in rbac.allowing(account, request)
	],
}) if {
	decision := rbac.decision(account, request)
}

_rule_keys := {
	"apiGroups": "groups",
	"resources": "resources",
	"resourceNames": "names",
	"nonResourceURLs": "urls",
	"verbs": "verbs",
}

_details("allowed", _, _) := {}

_details("unknown", account, request) := {"unresolved": [{"binding": binding.id, "role": binding.role} |
	some binding in rbac.unresolved(account, request)
]}

_details("denied", account, request) := {
	"denied": denied.verbs,
	"nearest": object.union(nearest, {"at": finding.place(object.get(nearest, "role", ""), object.get(nearest, "path", []))}),
	"fix": shortfall.fix(account, [denied]),
} if {
	denied := object.union(request, {"verbs": rbac.denied_verbs(account, request)})
	nearest := shortfall.nearest(account, denied)
}
