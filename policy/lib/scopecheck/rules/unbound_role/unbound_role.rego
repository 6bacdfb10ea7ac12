# METADATA
# title: A role meant for a workload is bound to nothing
# description: |
#   A role has the name of a workload or of its account, or is labelled as the same component while that
#   account has no binding, and nothing binds or aggregates it. It is a warning, since a user may bind it.
#   Roles for people, for scrapers and for aggregation are no finding.
# custom:
#   fix: Render the binding under the same condition as the role.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.unbound_role

import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.orphans

group := "wiring"

findings contains {
	"level": "warning",
	"object": unbound[0].id,
	"summary": sprintf("%s %s bound to nothing, while %s runs as %s and goes without", [
		text.series({text.label(role.id) | some role in unbound}),
		{true: "is", false: "are"}[count(unbound) == 1],
		text.label(workload.id),
		text.label(workload.account),
	]),
	"notes": wiring.lost(workload.account, {role.id | some role in unbound}),
	"fix": sprintf("bind %s to %s", [text.label(unbound[0].id), text.label(workload.account)]),
	"workloads": [workload.id],
} if {
	some workload in {entry.workload | some entry in orphans.list}
	unbound := [entry.role | some entry in orphans.list; entry.workload.id == workload.id]
}
