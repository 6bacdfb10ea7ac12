# METADATA
# description: |
#   Joins the wiring rules with missing-permission, so that one cause gives one finding: a broken link
#   is reported once, with what is lost through it.
package lib.scopecheck.wiring

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.orphans
import data.lib.scopecheck.wiring.references
import data.lib.scopecheck.wiring.subjects

# METADATA
# description: Whether a wiring rule's finding accounts for a gap in an account's grants.
explains(account, gap) if {
	some role in _lost_roles(account)
	_lists(role, gap)
} else if {
	some binding in rbac.unresolved(account, gap)
	binding.id in _broken_bindings
}

# METADATA
# description: The workloads that a binding names.
served_by(binding) := [workload | some key in binding.subjects; some workload in workloads.running_as(bindings.account_of(key))]

# METADATA
# description: A note on what an account cannot do for want of some roles, or none where nothing is known to be lost.
lost(account, role_ids) := [finding.note("lost", sprintf("it cannot %s%s", [gaps.phrase(array.slice(denied, 0, 6)), more])) |
	denied := [gap | some gap in gaps.of_account(account); _is_among(gap, role_ids)]
	count(denied) > 0
	more := concat("", [sprintf(", and is denied %d more", [count(denied) - 6]) | count(denied) > 6])
]

# METADATA
# description: Some workloads in words.
labels(sufferers) := text.series({text.label(workload.id) | some workload in sufferers})

_is_among(gap, role_ids) if {
	some role in role_ids
	_lists(role, gap)
}

_lists(role, _) if not roles.exists(role)

_lists(role, gap) if {
	some rule in roles.rules(role)
	rbac.verb_matches(rule, gap)
	rbac.resource_matches(rule, gap)
}

_broken_bindings := {entry.binding.id | some entry in references.dangling; entry.level == "failure"}

# A warning never takes the place of a failure.
_stands_for_gaps(level, account) if level == "failure"

else if not accounts.defined(account)

_lost_roles(account) := {_losses[position].role | some position in _losses_by_account[account]}

_losses_by_account := collections.group([[loss.account, position] | some position, loss in _losses])

_losses := [loss | some part in [_by_subject, _by_account, _by_orphan, _by_reference]; some loss in part]

_by_subject := [{"account": stray.workload.account, "role": stray.role} |
	some stray in subjects.strays
	_stands_for_gaps(stray.level, stray.workload.account)
]

_by_account := [{"account": entry.workload.account, "role": binding.role} |
	some entry in accounts.missing
	entry.level == "failure"
	some binding in bindings.naming(entry.near.id)
]

_by_orphan := [{"account": entry.workload.account, "role": entry.role.id} |
	some entry in orphans.list
	_stands_for_gaps("warning", entry.workload.account)
]

_by_reference := [{"account": bindings.account_of(key), "role": entry.near} |
	some entry in references.dangling
	some key in entry.binding.subjects
]
