# METADATA
# title: A role meant for a workload is bound to nothing
# description: |
#   Nothing binds or aggregates a role that has the name of a workload or of its account. Where that account has
#   no binding, it is enough that the role was bound to it without the setting, or is labelled as the same one of
#   several components. It is a warning, since a user may bind it.
#   Roles for people, for scrapers and for aggregation are no finding.
# custom:
#   fix: Render the binding under the same condition as the role.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.unbound_role

import data.lib.scopecheck.util.collections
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
	some positions in collections.group([[entry.workload.id, position] | some position, entry in orphans.list])
	workload := orphans.list[collections.first(positions)].workload
	unbound := [orphans.list[position].role | some position in positions]
}
