# METADATA
# description: |
#   How the chart joined its objects in input.previous, the render without the setting under test. A link that held
#   there shows what is meant for what, whatever the names. Without that render, all here is undefined or empty.
package lib.scopecheck.wiring.construction

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The id that an object had without the setting.
earlier(id) := _earlier[id]

# METADATA
# description: The id that an object of the previous render has now. Undefined for one that the setting took away.
later(id) := _later[id]

# METADATA
# description: Whether the setting took an object away.
was_removed(id) if {
	id in _ids_before
	not _later[id]
}

# METADATA
# description: The id of the account that a workload ran as.
account_of(workload) := _before.accounts[earlier(workload.id)]

# METADATA
# description: The id of the role that a binding referred to.
role_of(binding_id) := _before.bindings[earlier(binding_id)].role

# METADATA
# description: The workloads whose account a binding named.
served_by(binding_id) := _running_as({account | some account in _before.bindings[earlier(binding_id)].accounts})

# METADATA
# description: The workloads to whose account a role was bound.
holders_of(role_id) := _running_as({account |
	some position in _before.by_role[earlier(role_id)]
	some account in _before.bindings[_before.binding_ids[position]].accounts
})

# METADATA
# description: The workloads that ran as an account.
users_of(account) := _running_as({id | id := earlier(account)})

_running_as(accounts) := [workloads.list[position] | some account in accounts; some position in _by_earlier_account[account]]

_by_earlier_account := collections.group([[account_of(workload), position] | some position, workload in workloads.list])

_before := links if {
	previous := input.previous
	links := _links with input as previous
}

_links := {
	"slots": _slots,
	"accounts": object.union_n([{workload.id: workload.account} | some workload in workloads.list]),
	"bindings": object.union_n([{binding.id: {"role": binding.role, "accounts": _accounts(binding)}} | some binding in bindings.list]),
	"binding_ids": [binding.id | some binding in bindings.list],
	"by_role": collections.group([[binding.role, position] | some position, binding in bindings.list]),
}

_accounts(binding) := {bindings.account_of(key) | some key in binding.subjects}

# The ids of the objects of one kind that one template writes, in its order.
_slots := {slot: [k8s.objects[position].id | some position in positions] | some slot, positions in _by_slot}

_by_slot := collections.group([[concat(" ", [held.kind, text.at(held.document, "path")]), position] |
	some position, held in k8s.objects
])

_ids_before := {id | some ids in _before.slots; some id in ids}

_pairs := [pair | some slot, ids in _before.slots; some pair in _paired(ids, _slots[slot])]

# An object that keeps its id is the same. Where as many ids came as went, the setting renamed or moved those in order.
_paired(before, now) := array.concat(
	[[id, id] | some id in kept],
	[[went[i], id] | count(went) == count(came); some i, id in came],
) if {
	kept := {id | some id in before} & {id | some id in now}
	went := [id | some id in before; not id in kept]
	came := [id | some id in now; not id in kept]
}

_earlier := object.union_n([{now: before} | some [before, now] in _pairs])

_later := object.union_n([{before: now} | some [before, now] in _pairs])
