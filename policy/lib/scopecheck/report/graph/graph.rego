# METADATA
# description: The links from workloads through accounts and bindings to roles, for a drawing.
package lib.scopecheck.report.graph

import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.shortfall
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.orphans
import data.lib.scopecheck.wiring.references
import data.lib.scopecheck.wiring.subjects

# METADATA
# description: Each link between two ids, with what is broken about it.
links := [{"from": from, "to": to, "faults": {fault | some [[from_id, to_id], fault] in _faults; [from_id, to_id] == [from, to]}} |
	some [from, to] in (_present | {link | some [link, _] in _faults})
]

_present := union({
	{[workload.id, workload.account] | some workload in workloads.list},
	{link |
		some account in workloads.accounts
		some binding in bindings.reaching(account)
		some link in [[account, binding.id], [binding.id, binding.role]]
	},
	{[stray.holder.id, stray.role] | some stray in subjects.strays},
})

_faults := union({
	{[[entry.workload.id, entry.workload.account], "not rendered"] | some entry in accounts.missing},
	{[[entry.binding.id, entry.binding.role], "not rendered"] | some entry in references.dangling},
	{[[stray.workload.account, stray.holder.id], concat(" ", ["names", text.label(stray.named)])] | some stray in subjects.strays},
	{[[entry.workload.account, entry.role.id], "no binding"] | some entry in orphans.list},
	{[_link_of(account, gap), concat(" ", ["cannot", requests.phrase(gap)])] |
		some entry in gaps.by_workload
		account := entry.profile.workload.account
		some gap in entry.gaps
		not gap.unknown
		not wiring.explains(account, gap)
	},
})

_link_of(account, gap) := [binding.id, binding.role] if {
	nearest := shortfall.nearest(account, gap.parts[0])
	binding := collections.first([binding |
		some binding in bindings.reaching(account)
		binding.id == object.get(nearest, "binding", binding.id)
		nearest.role in ({binding.role} | {nearest.role | nearest.binding})
	])
} else := [account, "no binding"]
