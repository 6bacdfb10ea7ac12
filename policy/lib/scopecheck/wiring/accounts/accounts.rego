# METADATA
# description: Workloads whose ServiceAccount is absent, and the account that was rendered in its place.
package lib.scopecheck.wiring.accounts

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.names

# METADATA
# description: Each such workload, with level and, where there is one, the near miss.
missing := [object.union({"workload": workload}, _evidence(workload)) |
	some workload in workloads.list
	not endswith(workload.account, "/default")
	not k8s.by_id[workload.account]
]

# METADATA
# description: The rendered accounts in a namespace that nothing runs as.
spare_in(namespace) := [_spare[position] | some position in _spare_by_namespace[namespace]]

# METADATA
# description: Whether the input binds an account by its name.
bound(account) if count(bindings.naming(account)) > 0

# METADATA
# description: Whether the input settles what an account is granted, so that a refusal is a failure.
defined(account) if {
	bound(account)
} else if {
	some binding in bindings.reaching(account)
	not binding.object.external
} else if {
	count(k8s.complete_kinds & {"RoleBinding", "ClusterRoleBinding"}) > 0
}

# METADATA
# description: Whether a workload runs as an account, or a custom resource asks its operator for pods that do.
in_use(account) if account in workloads.accounts

else if account in _requested

_requested := {k8s.id("ServiceAccount", holder.namespace, text.of(holder.body.spec[key])) |
	some holder in k8s.objects
	some key in ["serviceAccountName", "serviceAccount"]
}

_rendered := [account | some account in k8s.of_kind("ServiceAccount"); not account.external]

_rendered_by_namespace := collections.group([[account.namespace, position] | some position, account in _rendered])

_rendered_by_name := collections.group([[account.name, position] | some position, account in _rendered])

_spare := [account | some account in _rendered; not in_use(account.id)]

_spare_by_namespace := collections.group([[account.namespace, position] | some position, account in _spare])

_spare_by_name := collections.group([[account.name, position] | some position, account in _spare])

_evidence(workload) := {"level": "failure", "near": _spare[position]} if {
	position := collections.first(_spare_by_name[_asked(workload)])
} else := {"level": level, "near": spare} if {
	[level, _, spare] := min([[_level(workload, spare), spare.name, spare] | some spare in spare_in(workload.namespace)])
} else := {"level": "failure", "near": account} if {
	not bound(workload.account)
	account := collections.first([_rendered[position] |
		some position in _rendered_by_namespace[workload.namespace]
		_is_misspelt(workload, _rendered[position])
	])
} else := {"level": "failure"} if {
	"ServiceAccount" in k8s.complete_kinds
} else := {"level": "warning", "near": account} if {
	# Other pods use the namesake, so the user may have been left to make this one.
	account := _rendered[collections.first(_rendered_by_name[_asked(workload)])]
}

# Names such as worker-1 and worker-2, or zone-a and zone-b, are those of siblings.
_is_misspelt(workload, account) if {
	text.typo(_asked(workload), account.name)
	_without_ordinals(_asked(workload)) != _without_ordinals(account.name)
}

_without_ordinals(name) := regex.replace(name, `\d+|\b[a-z]\b`, "")

# Where both accounts are bound, the chart knows of two, and the absent one is left to the user.
_level(workload, spare) := "failure" if {
	text.typo(_asked(workload), spare.name)
} else := level if {
	count([account | some account in [workload.account, spare.id]; bound(account)]) < 2
	level := _level_by_name(workload, spare)
}

_level_by_name(workload, spare) := "failure" if {
	names.near(_asked(workload), spare.name)
} else := "failure" if {
	_stands_in(spare, workload)
	_charts_own_fault(workload, spare)
} else := "warning" if {
	_stands_in(spare, workload)
}

_stands_in(spare, workload) if names.meant_for(spare, workload)

_stands_in(_, workload) if {
	count(workloads.in_namespace(workload.namespace)) == 1
	names.related(_asked(workload), workload.name)
}

# Otherwise the name may be that of an existing account, which the user gave.
_charts_own_fault(workload, _) if names.related(_asked(workload), workload.name)

_charts_own_fault(_, spare) if bound(spare.id)

_asked(workload) := split(workload.account, "/")[2]
