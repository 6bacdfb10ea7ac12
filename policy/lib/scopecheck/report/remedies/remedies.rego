# METADATA
# description: What would mend a finding, as changes to objects. `scopecheck fix` finds the text to edit, and proves the result.
package lib.scopecheck.report.remedies

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.holdings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.rbac.shortfall
import data.lib.scopecheck.rules.ineffective_rule.spelling
import data.lib.scopecheck.told
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.references
import data.lib.scopecheck.wiring.subjects

# METADATA
# description: |
#   Each remedy names the findings that it is for (rule, objects and perhaps resource) and the accounts that it may
#   give something to. It then holds a grant, a word to respell, or fields to copy. The likelier come first.
list := array.flatten([_respellings, _grants, _subjects, _references, _accounts])

# METADATA
# description: Every single request that a binding allows to any of its subjects.
held := {{"account": account, "verb": min(entry.verbs), "permission": requests.permission(entry)} |
	some account in {bindings.account_of(key) | some binding in bindings.list; some key in binding.subjects}
	some entry in holdings.of(account)
}

_respellings := [{
	"rule": rule_id,
	"objects": objects,
	"resource": fault.intent.resource,
	"accounts": served,
	"respell": {"at": finding.place(role.id, ["rules", rule.index]), "written": written, "meant": meant},
} |
	some role in roles.objects
	some rule in roles.written(role.id)
	some fault in spelling.faults(rule)
	[written, meant] := _slip(fault, rule)
	served := {bindings.account_of(key) | some binding in bindings.to_role(role.id); some key in binding.subjects}
	some rule_id, objects in {
		"ineffective-rule": {role.id},
		"missing-permission": {workload.id | some account in served; some workload in workloads.running_as(account)},
	}
]

_slip(fault, _) := [fault.target, fault.intent.resource] if fault.kind == "resource"

_slip(fault, rule) := [min(rule.groups), fault.intent.group] if [fault.kind, count(rule.groups), count(rule.resources)] == ["group", 1, 1]

_grants := [{
	"rule": "missing-permission",
	"objects": {workload.id},
	"resource": concat("", [gap.resource, gap.url]),
	"accounts": {workload.account},
	"grant": {
		"rules": _rules(gap),
		"namespace": _place(gap, workload),
		"roles": [finding.place(role, []) | some role in shortfall.own_roles(workload.account, gap)],
		"bindings": [finding.place(binding.id, ["subjects", i]) |
			some binding in bindings.naming(workload.account)
			some i, key in binding.subjects
			key == bindings.user_key(workload.account)
		],
		"workload": finding.place(workload.id, []),
		"confined": count([binding | some binding in bindings.naming(workload.account); binding.namespace == ""]) == 0,
	},
} |
	some entry in gaps.by_workload
	workload := entry.profile.workload
	some gap in entry.gaps
	not gap.optional
	not gap.unknown
]

_place(gap, workload) := workload.namespace if requests.namespace(gap) == told.unknown

else := requests.namespace(gap)

_rules(gap) := [{"nonResourceURLs": [gap.url], "verbs": gap.verbs}] if gap.url != ""

else := [{"apiGroups": [gap.group], "resources": [gap.resource], "resourceNames": names, "verbs": verbs} |
	some [is_named, verbs] in {[_is_named(part), part.verbs] | some part in gap.parts}
	names := {part.name | is_named; some part in gap.parts; _is_named(part); part.verbs == verbs}
]

_is_named(part) if {
	part.name != ""
	not contains(part.name, told.unknown)
} else := false

_subjects := [{
	"rule": "dangling-subject",
	"objects": {stray.holder.id | some stray in alike},
	"accounts": {workload.account},
	"copies": copies,
} |
	some [named, account] in {[stray.named, stray.workload.account] | some stray in subjects.strays}
	alike := [stray | some stray in subjects.strays; [stray.named, stray.workload.account] == [named, account]]
	workload := alike[0].workload

	# A field that is right for this release may be written out, and so wrong for the next.
	some whole in [false, true]
	copies := _toward_the_pod(alike, named, workload, whole)
]

# A grant to the default account would go to every pod that names none.
_toward_the_pod(alike, named, workload, whole) := [_copy(stray.holder.id, array.concat(stray.path, [key]), from, value) |
	some stray in alike
	some [key, at, from] in [["namespace", 1, _namespace_of(workload.id)], ["name", 2, _account_of(workload)]]
	value := split(workload.account, "/")[at]
	true in {whole, value != split(named, "/")[at]}
] if {
	not endswith(workload.account, "/default")
} else := [_copy(workload.id, _account_path(workload), _name_of(named), k8s.by_id[named].name)]

_references := [{
	"rule": "dangling-role-ref",
	"objects": {entry.binding.id},
	"accounts": {bindings.account_of(key) | some key in entry.binding.subjects},
	"copies": copies,
} |
	some entry in references.dangling
	copies := _toward_the_role(entry.binding, split(entry.binding.role, "/"), entry.near)
]

_toward_the_role(binding, asked, near) := [_copy(near, ["metadata", "namespace"], _namespace_of(binding.id), binding.namespace)] if {
	[kind, _, name] := split(near, "/")
	[kind, name] == [asked[0], asked[2]]
} else := [_copy(binding.id, ["roleRef", key], from, value) |
	some [key, at, from] in [["kind", 0, finding.place(near, ["kind"])], ["name", 2, _name_of(near)]]
	value := split(near, "/")[at]
	value != asked[at]
]

_accounts := [{
	"rule": "missing-service-account",
	"objects": {entry.workload.id},
	"accounts": {entry.workload.account},
	"copies": [copy],
} |
	some entry in accounts.missing
	some copy in _ways_to_meet(entry.workload, entry.near)
]

_ways_to_meet(workload, near) := [_copy(near.id, ["metadata", "namespace"], _namespace_of(workload.id), workload.namespace)] if {
	near.namespace != workload.namespace
} else := [
	_copy(workload.id, _account_path(workload), _name_of(near.id), near.name),
	_copy(near.id, ["metadata", "name"], _account_of(workload), split(workload.account, "/")[2]),
]

_copy(id, path, from, value) := {"to": finding.place(id, path), "from": from, "value": value}

_name_of(id) := finding.place(id, ["metadata", "name"])

_namespace_of(id) := finding.place(id, ["metadata", "namespace"])

_account_of(workload) := finding.place(workload.id, _account_path(workload))

_account_path(workload) := array.concat(workload.path, ["spec", "serviceAccountName"])
