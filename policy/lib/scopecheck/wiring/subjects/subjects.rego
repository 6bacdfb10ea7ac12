# METADATA
# description: Grants that go to an account which nothing runs as, while a workload's account goes without.
package lib.scopecheck.wiring.subjects

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.bootstrap
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.construction
import data.lib.scopecheck.wiring.names

# METADATA
# description: Each stray subject, with holder (a binding or SCC), path, named (the account's id), workload and level.
strays := [object.union(subject, {"workload": workload, "level": level}) |
	some position, subject in _idle
	[_, level, _, workload] := min([[rank, level, workload.id, workload] |
		some workload in _candidates(subject, position)
		not _misses_account[workload.id]
		_goes_without(workload.account, subject)
		[rank, level] := _evidence(subject, workload)
	])
]

_idle := [subject | some subject in _subjects; not accounts.in_use(subject.named)]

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

_by_account_name := lookup.index([[_name(workload.account), position] | some position, workload in workloads.list])

_alike := lookup.alike(
	[_place(subject.named) | some subject in _idle],
	[_place(workload.account) | some workload in workloads.list],
)

_candidates(subject, position) := {workload |
	[namespace, name] := _place(subject.named)
	some found in [
		[workloads.list[i] | some i in _by_account_name[name]],
		[workloads.list[i] | some i in _alike[position]],
		names.owners({"name": name, "body": {}}, namespace),
		names.owners(subject.holder, namespace),
		construction.served_by(subject.holder.id),
		_passing_over(subject.named),
	]
	some workload in found
}

_passing_over(id) := {workload | account := k8s.by_id[id]; not account.external; some workload in accounts.passing_over(account)}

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

_evidence(subject, workload) := [0, "failure"] if {
	_absent(subject.named)
	_is_parted(subject, workload)
	_name(workload.account) != "default"
} else := [0, _level_for_namesake(subject, workload)] if {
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

# The binding reached the workload until the setting changed the workload's account, or took it away.
# A setting that changes nothing but the subject may be meant to grant to someone else.
_is_parted(subject, workload) if {
	workload in construction.served_by(subject.holder.id)
	construction.account_of(workload) != workload.account
} else if {
	workload in construction.served_by(subject.holder.id)
	construction.was_removed(workload.account)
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
	_absent(subject.named)
	_is_parted(subject, workload)
} else if {
	workload in _passing_over(subject.named)
}

# A lone subject that does not exist makes the binding useless. Otherwise it may serve someone else.
_level_for_unbound(subject, workload) := "failure" if {
	_absent(subject.named)
	count(collections.list(subject.holder.body, subject.path[0])) == 1
	k8s.by_id[workload.account]
} else := "warning"

_place(account) := array.slice(split(account, "/"), 1, 3)

_name(account) := split(account, "/")[2]
