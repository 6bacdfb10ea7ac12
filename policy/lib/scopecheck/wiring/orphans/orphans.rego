# METADATA
# description: Roles that were written for a workload, and that nothing binds.
package lib.scopecheck.wiring.orphans

import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.construction
import data.lib.scopecheck.wiring.names
import data.lib.scopecheck.wiring.references

# METADATA
# description: Each such role, with its workload.
list := [{"role": role, "workload": workload} |
	some role in references.unbound
	not role.id in _near_misses
	not regex.match(`[-:](admin|edit|view|reader|viewer|editor|user)(-role)?$`, role.name)
	workload := collections.first([workload |
		some workload in array.concat(names.owners(role, role.namespace), construction.holders_of(role.id))
		_is_for(role, workload)
		_adds_to(workload.account, role)
	])
]

_near_misses := {entry.near | some entry in references.dangling}

_is_for(role, workload) if {
	names.named_after(role, workload)
} else if {
	not accounts.bound(workload.account)
	workload in construction.holders_of(role.id)
} else if {
	not accounts.bound(workload.account)
	names.has_components
	names.meant_for(role, workload)
}

_adds_to(account, role) if {
	some rule in roles.rules(role.id)
	some group in rule.groups
	some resource in rule.resources
	rbac.decision(account, requests.resource(rule.verbs, group, resource, told.unknown, told.unknown)) == "denied"
}
