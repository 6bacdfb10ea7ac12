# METADATA
# title: A workload lacks a permission that it needs
# description: |
#   A request that the workload must make is refused to its ServiceAccount, at the scope where it makes it.
#   It fails for a required need of an account that the input binds. It warns for an optional need, and for
#   an account with no binding at all. Where a binding refers to a role that is neither in the input nor
#   built in, the need is reported as not checked.
# custom:
#   fix: Bind a role with the rule that the finding gives, or leave the workload out under that setting.
#   hosts: [driver, conftest, gatekeeper]
package lib.scopecheck.rules.missing_permission

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.shortfall
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.accounts

group := "permissions"

findings contains _denial(entry.profile.workload, cause) if {
	some entry in gaps.by_workload
	some cause in _by_cause(entry.profile.workload.account, [gap | some gap in _unexplained(entry); not gap.unknown])
}

findings contains {
	"level": "skipped",
	"object": workload.id,
	"summary": sprintf("%s: not checked whether it can %s, since the input does not hold %s", [
		text.label(workload.id), gaps.phrase(unknown), text.series(unseen),
	]),
	"fix": "pass the role with --cluster",
	"key": "unknown",
} if {
	some entry in gaps.by_workload
	workload := entry.profile.workload
	unknown := [gap | some gap in _unexplained(entry); gap.unknown]
	roles := {text.label(binding.role) | some gap in unknown; some binding in rbac.unresolved(workload.account, gap)}
	unseen := roles | {sprintf("the %ss", [kind]) | count(unknown) > 0; some kind in k8s.unlisted_bindings}
	count(unseen) > 0
}

_unexplained(entry) := [gap | some gap in entry.gaps; not wiring.explains(entry.profile.workload.account, gap)]

# One cause gives one finding: an account without a binding, bindings at the wrong scope, or markers that grant more.
_by_cause(account, denied) := [denied | count(denied) > 0] if {
	not accounts.defined(account)
} else := [cause |
	keys := [_cause_key(account, gap, i) | some i, gap in denied]
	some key in {key | some key in keys}
	some cause in _together([gap | some i, gap in denied; keys[i] == key])
]

# Each declared need gets an answer of its own.
_cause_key(account, gap, position) := [requests.namespace(gap), gap.optional] if {
	gap.origins & {"annotation", "settings"} == set()
	_is_out_of_scope(account, gap)
} else := "markers" if {
	gap.origins == {"marker"}
} else := position

_is_out_of_scope(account, gap) if {
	count([binding | some binding in bindings.naming(account); rbac.scope_matches(binding.namespace, gap)]) == 0
} else if {
	shortfall.nearest(account, gap.parts[0]).cause == "scope"
}

_together(denied) := [denied] if count(denied) > 2

else := [[gap] | some gap in denied]

_denial(workload, denied) := {
	"level": _level(workload.account, denied),
	"object": workload.id,
	"summary": sprintf("%s cannot %s", [text.label(workload.id), gaps.phrase(denied)]),
	"notes": [finding.note("needs", _reasons(denied)), finding.note("has", nearest.text)],
	"fix": concat("; ", {_fix(workload.account, denied, requests.namespace(gap)) | some gap in denied}),
	"permission": requests.permission(denied[0]),
	"key": concat(" ", [_relative_place(workload, denied[0]), text.of(denied[0].optional)]),
	"causes": [concat(" ", [workload.id, verb, gap.resource, gap.url]) | some gap in denied; some verb in gap.verbs],
	"at": finding.place(object.get(nearest, "role", ""), object.get(nearest, "path", [])),
	"related": array.slice(sort({part.call | some gap in denied; some part in gap.parts}), 0, 3),
	"extra": {"permissions": [requests.permission(gap) | some gap in denied] | count(denied) > 1},
} if {
	nearest := shortfall.nearest(workload.account, denied[0].parts[0])
}

_level(account, denied) := "failure" if {
	accounts.defined(account)
	some gap in denied
	not gap.optional
} else := "warning"

_reasons(denied) := concat("; ", array.slice(sort({reason | some gap in denied; some reason in gap.reasons}), 0, 3))

_fix(account, denied, namespace) := shortfall.fix(account, [part |
	some gap in denied
	requests.namespace(gap) == namespace
	some part in gap.parts
])

# A fingerprint must not change with the namespace that the release is installed to.
_relative_place(workload, gap) := object.get({"": "cluster", workload.namespace: "own"}, requests.namespace(gap), "other")
