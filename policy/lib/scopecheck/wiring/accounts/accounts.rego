# METADATA
# description: Workloads whose ServiceAccount is absent, and accounts that their workload does not use.
package lib.scopecheck.wiring.accounts

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.construction
import data.lib.scopecheck.wiring.hooks
import data.lib.scopecheck.wiring.names
import data.lib.scopecheck.wiring.templates

# METADATA
# description: |
#   Each workload whose account is absent, with level and, where there is one, the near miss. Where no template
#   writes the account, it has never_made.
missing := [object.union({"workload": workload}, _evidence(workload, position)) | some position, workload in _lacking]

# METADATA
# description: The rendered accounts that nothing runs as.
spare := [account | some account in _rendered; not in_use(account.id)]

# METADATA
# description: The workloads that run as the default account, although a spare account was made for them.
passing_over(account) := {workload |
	some candidates in [names.owners(account, account.namespace), construction.users_of(account.id), _named_below(account)]
	some workload in candidates
	workload.account == k8s.id("ServiceAccount", account.namespace, "default")
	not hooks.is_test(workload.object)
}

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

_lacking := [workload |
	some workload in workloads.list
	not endswith(workload.account, "/default")
	not k8s.by_id[workload.account]
]

_rendered := [account | some account in k8s.of_kind("ServiceAccount"); not account.external]

_rendered_by_name := lookup.index([[account.name, position] | some position, account in _rendered])

_spare_by_name := lookup.index([[account.name, position] | some position, account in spare])

_alike := lookup.alike(
	[[workload.namespace, _asked(workload)] | some workload in _lacking],
	[[account.namespace, account.name] | some account in _rendered],
)

_spare_by_owner := lookup.index([[workload.id, position] |
	some position, account in spare
	some workload in array.concat(names.owners(account, account.namespace), [only | only := _only_workload[account.namespace]])
])

# A test stands beside a chart's workload, and is no second one.
_only_workload := {namespace: lasting[0] |
	some namespace in {workload.namespace | some workload in workloads.list}
	lasting := [workload | some workload in workloads.in_namespace(namespace); not hooks.is_test(workload.object)]
	count(lasting) == 1
}

# Such as shop-web and shop-worker for the account shop.
_named_below(account) := [workloads.list[position] | some position in _by_prefix[concat("/", [account.namespace, account.name])]]

_by_prefix := lookup.index([[concat("/", [workload.namespace, concat("-", array.slice(parts, 0, length))]), position] |
	some position, workload in workloads.list
	endswith(workload.account, "/default")
	parts := split(workload.name, "-")
	some length, _ in parts
])

_evidence(workload, position) := {"level": "failure", "near": account} if {
	account := _made_for(workload)
	account.id != construction.account_of(workload)
} else := {"level": "failure", "near": account} if {
	account := spare[_spare_by_name[_asked(workload)][0]]
} else := {"level": level, "near": account} if {
	[level, _, account] := min([[_level(workload, account), account.name, account] | some account in _spares_for(workload, position)])
} else := {"level": "failure", "near": account} if {
	not bound(workload.account)
	account := collections.first([_rendered[i] | some i in _alike[position]; _is_misspelt(workload, _rendered[i])])
} else := {"level": "failure"} if {
	"ServiceAccount" in k8s.complete_kinds
} else := {"level": "warning", "near": account} if {
	# Other pods use the namesake, so the user may have been left to make this one.
	account := _rendered[_rendered_by_name[_asked(workload)][0]]
} else := {"level": "warning", "near": account} if {
	# The pods follow the setting and their account does not. The setting may be meant for an existing account.
	account := _made_for(workload)
	not in_use(account.id)
} else := {"level": level, "never_made": true} if {
	templates.never_makes_account(workload)
	level := _level_for_unmade(workload)
}

# The account that the workload ran as without the setting, as the chart renders it now.
_made_for(workload) := k8s.by_id[construction.later(construction.account_of(workload))]

_spares_for(workload, position) := array.concat(
	[account | some i in _alike[position]; account := _rendered[i]; not in_use(account.id)],
	[spare[i] | some i in _spare_by_owner[workload.id]],
)

# Names such as worker-1 and worker-2, or zone-a and zone-b, are those of siblings.
_is_misspelt(workload, account) if {
	text.typo(_asked(workload), account.name)
	_without_ordinals(_asked(workload)) != _without_ordinals(account.name)
}

_without_ordinals(name) := regex.replace(name, `\d+|\b[a-z]\b`, "")

# Where both accounts are bound, the chart knows of two, and the absent one is left to the user.
_level(workload, account) := "failure" if {
	text.typo(_asked(workload), account.name)
} else := level if {
	count([id | some id in [workload.account, account.id]; bound(id)]) < 2
	level := _level_by_name(workload, account)
}

_level_by_name(workload, account) := "failure" if {
	names.near(_asked(workload), account.name)
} else := "failure" if {
	_stands_in(account, workload)
	_charts_own_fault(workload, account)
} else := "warning" if {
	_stands_in(account, workload)
}

_stands_in(account, workload) if names.meant_for(account, workload)

_stands_in(_, workload) if {
	_only_workload[workload.namespace].id == workload.id
	names.related(_asked(workload), workload.name)
}

# Otherwise the name may be that of an existing account, which the user gave.
_charts_own_fault(workload, _) if names.related(_asked(workload), workload.name)

_charts_own_fault(_, account) if bound(account.id)

# Nobody else makes an account that is named after the release. One that the chart does not even bind may be anyone's.
_level_for_unmade(workload) := "failure" if {
	bound(workload.account)
	templates.names_account_after_release(workload)
} else := "warning" if {
	bound(workload.account)
} else := "warning" if {
	templates.names_account_after_release(workload)
}

_asked(workload) := split(workload.account, "/")[2]
