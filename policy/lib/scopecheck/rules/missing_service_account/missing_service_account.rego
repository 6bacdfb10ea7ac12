# METADATA
# title: A pod asks for a ServiceAccount that is not there
# description: |
#   The API server refuses a pod whose account is absent. This fails when an account that nothing uses is
#   rendered under a near name or in another namespace, or when --cluster lists the accounts. It warns when
#   the name may be that of an existing account. An absent account with no near miss is left to the user.
# custom:
#   fix: Make the pod and the ServiceAccount take their name and namespace from the same values.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.missing_service_account

import data.lib.scopecheck.finding
import data.lib.scopecheck.text
import data.lib.scopecheck.wiring.accounts

group := "wiring"

findings contains object.union(
	{
		"level": entry.level,
		"object": entry.workload.id,
		"at": finding.place(entry.workload.id, array.concat(entry.workload.path, ["spec", "serviceAccountName"])),
	},
	_wording(text.label(entry.workload.id), text.label(entry.workload.account), entry),
) if {
	some entry in accounts.missing
}

_wording(workload, asked, entry) := {
	"summary": sprintf("%s runs as %s, which is not rendered, while %s is and goes unused", [workload, asked, near]),
	"notes": [finding.note("effect", "the API server refuses its pods")],
	"fix": sprintf("run it as %s, or render %s", [near, asked]),
} if {
	near := text.label(entry.near.id)
} else := {
	"summary": sprintf("%s runs as %s, which neither the input nor the cluster holds", [workload, asked]),
	"notes": [finding.note("effect", "the API server refuses its pods")],
	"fix": concat(" ", ["render", asked]),
}
