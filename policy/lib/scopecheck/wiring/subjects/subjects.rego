# METADATA
# description: Grants that go to an account which nothing runs as, while a workload's account goes without.
package lib.scopecheck.wiring.subjects

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.names

# METADATA
# description: Each stray subject, with holder (a binding or SCC), path, named (the account's id), workload and level.
strays := [object.union(subject, {"workload": workload, "level": level}) |
	some subject in _subjects
	not accounts.in_use(subject.named)
	[_, level, _, workload] := min([[rank, level, workload.id, workload] |
		some workload in _candidates(subject.named)
		not _misses_account[workload.id]
		_goes_without(workload.account, subject)
		[rank, level] := _evidence(subject, workload)
	])
]

_subjects := array.concat(
	[{"holder": binding.object, "path": ["subjects", i], "named": bindings.account_of(key), "role": binding.role} |
		some binding in bindings.list
		not binding.object.external
		some i, key in binding.subjects
	],
	[{"holder": constraints, "path": ["users", i], "named": bindings.account_of(concat(":", ["User", text.of(user)]))} |
		some constraints in k8s.of_kind("SecurityContextConstraints")
		not constraints.external
		some i, user in constraints.body.users
	],
)

_misses_account := {entry.workload.id | some entry in accounts.missing}

_by_account_name := collections.group([[_name(workload.account), position] | some position, workload in workloads.list])

_candidates(named) := array.concat(
	workloads.in_namespace(split(named, "/")[1]),
	[workloads.list[position] | some position in _by_account_name[_name(named)]],
)

_goes_without(account, subject) if {
	subject.role
	count([binding |
		some binding in bindings.reaching(account)
		binding.role == subject.role
		binding.namespace in {"", subject.holder.namespace}
	]) == 0
}

_goes_without(account, subject) if {
	not subject.role
	not trim_prefix(bindings.user_key(account), "User:") in subject.holder.body.users
}

_evidence(subject, workload) := [0, _level_for_namesake(subject, workload)] if {
	_absent(subject.named)
	_name(subject.named) == _name(workload.account)
	_name(subject.named) != "default"
} else := [1, "failure"] if {
	_absent(subject.named)
	_name(subject.named) != "default"
	_is_near(_name(subject.named), workload)
} else := [2, _level_for_unbound(subject, workload)] if {
	not accounts.bound(workload.account)
	_was_written_for(subject, workload)
}

# A further grant to a namesake in some third namespace may be meant for another release of the chart.
_level_for_namesake(subject, workload) := "warning" if {
	accounts.bound(workload.account)
	not split(subject.named, "/")[1] in {settings.namespace, "default", "kube-system"}
	not names.named_after(subject.holder, workload)
} else := "failure"

_absent(account) if {
	not k8s.by_id[account]
	not bootstrap.bindings[bindings.user_key(account)]
}

_is_near(name, workload) if name == workload.name

_is_near(name, workload) if names.near(name, _name(workload.account))

_was_written_for(subject, workload) if {
	_absent(subject.named)
	_name(subject.named) != "default"
	names.related(_name(subject.named), _name(workload.account))
} else if {
	_absent(subject.named)
	names.named_after(subject.holder, workload)
} else if {
	# The pod was never told of the account that the chart made for it.
	_name(workload.account) == "default"
	names.meant_for(k8s.by_id[subject.named], workload)
	not k8s.by_id[subject.named].external
}

# A lone subject that does not exist makes the binding useless. Otherwise it may serve someone else.
_level_for_unbound(subject, workload) := "failure" if {
	_absent(subject.named)
	count(collections.list(subject.holder.body, subject.path[0])) == 1
	k8s.by_id[workload.account]
} else := "warning"

_name(account) := split(account, "/")[2]
