# METADATA
# title: A grant goes to an account that nothing runs as
# description: |
#   A binding, or the users of a SecurityContextConstraints, names an account that nothing renders or runs
#   as, while a workload's account goes without the grant. This fails where a setting changes the workload's
#   account and the binding does not follow, and for the same name in another namespace, a near name, or the
#   workload's own name. It warns where the binding may serve someone else.
#   An account of another release, such as a scraper's, is no finding.
# custom:
#   fix: Make the subject and the pod take the account's name and namespace from the same values.
#   hosts: [driver, conftest, gatekeeper-audit]
package lib.scopecheck.rules.dangling_subject

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.subjects

group := "wiring"

# One wrong name gives one finding, however many bindings repeat it.
findings contains {
	"level": min({stray.level | some stray in alike}),
	"object": first.holder.id,
	"summary": sprintf("%s names %s, which nothing runs as, while %s, the account of %s, goes without", [
		text.label(first.holder.id), text.label(named), text.label(account), wiring.labels(sufferers),
	]),
	"notes": array.concat(
		[finding.note("also in", text.series(others)) | count(others) > 0],
		wiring.lost(account, {stray.role | some stray in alike}),
	),
	"fix": _fix(named, account),
	"workloads": [workload.id | some workload in sufferers],
	"at": finding.place(first.holder.id, first.path),
	"extra": finding.touching({stray.holder.id | some stray in alike}),
} if {
	some positions in _by_link
	alike := [subjects.strays[position] | some position in positions]
	first := alike[0]
	[named, account] := [first.named, first.workload.account]

	# The API server refuses a subject without a name or a namespace, which invalid-rbac reports.
	not "" in split(named, "/")
	others := {text.label(stray.holder.id) | some stray in alike; stray.holder.id != first.holder.id}
	sufferers := workloads.running_as(account)
}

_by_link := collections.group([[concat(" ", [stray.named, stray.workload.account]), position] | some position, stray in subjects.strays])

# Granting to the default account would grant to every pod that names none.
_fix(named, account) := sprintf("set serviceAccountName to %s in the pod", [k8s.by_id[named].name]) if {
	account == k8s.id("ServiceAccount", k8s.by_id[named].namespace, "default")
} else := sprintf("name %s there", [text.label(account)])
