# METADATA
# title: A pod asks for a ServiceAccount that is not there
# description: |
#   The API server refuses a pod whose account is absent. This fails when a setting renames or moves the account and
#   the pod does not follow; when an account that nothing uses is rendered under a near name or in another namespace;
#   when the name is a misspelling of a rendered one; when the chart names the account after the release and binds it,
#   but has no template for it; and when --cluster lists the accounts. It warns when the name may be that of an
#   existing account. Any other absent account is left to the user.
# custom:
#   fix: Make the pod and the ServiceAccount take their name and namespace from the same values.
#   hosts: [driver, conftest, gatekeeper-audit]
package lib.scopecheck.rules.missing_service_account

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.accounts

group := "wiring"

# One absent account gives one finding, however many workloads ask for it.
findings contains {
	"level": entry.level,
	"object": workload.id,
	"summary": sprintf("%s runs as %s, which %s", [text.label(workload.id), text.label(workload.account), _absence(entry)]),
	"notes": array.concat(
		[finding.note("likewise", text.series(others)) | count(others) > 0],
		[finding.note("effect", "the API server refuses its pods")],
	),
	"fix": _fix(entry),
	"workloads": sort(sufferers),
	"at": finding.place(workload.id, array.concat(workload.path, ["spec", "serviceAccountName"])),
	"extra": finding.touching(sufferers),
} if {
	some positions in _by_account
	[_, _, entry] := min([[alike.level, alike.workload.id, alike] | some position in positions; alike := accounts.missing[position]])
	workload := entry.workload
	sufferers := {accounts.missing[position].workload.id | some position in positions}
	others := {text.label(id) | some id in sufferers; id != workload.id}
}

_by_account := collections.group([[entry.workload.account, position] | some position, entry in accounts.missing])

_absence(entry) := sprintf("is not rendered, while %s is", [text.label(entry.near.id)]) if {
	accounts.in_use(entry.near.id)
} else := sprintf("is not rendered, while %s is and goes unused", [text.label(entry.near.id)]) if {
	entry.near
} else := "no template of the chart creates" if {
	entry.never_made
} else := "neither the input nor the cluster holds"

# A pod can only run as an account of its own namespace.
_fix(entry) := sprintf("run it as %s, or render %s", [text.label(entry.near.id), text.label(entry.workload.account)]) if {
	entry.near.namespace == entry.workload.namespace
} else := concat(" ", ["render", text.label(entry.workload.account)])
