# METADATA
# title: A workload does not use the account that was made for it
# description: |
#   Nothing runs as a ServiceAccount, while the workload that it was made for runs as the namespace's default account,
#   so the account's annotations, pull secrets and token setting reach no pod. It is a warning. Where the account
#   is bound too, dangling-subject reports it.
# custom:
#   fix: Set serviceAccountName in the pod.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.unused_account

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.accounts

group := "wiring"

findings contains {
	"level": "warning",
	"object": account.id,
	"summary": sprintf("%s goes unused, while the default account runs %s", [text.label(account.id), wiring.labels(meant)]),
	"fix": sprintf("set serviceAccountName to %s in the pod", [account.name]),
	"workloads": sort({workload.id | some workload in meant}),
	"at": finding.place(first.id, array.concat(first.path, ["spec"])),
} if {
	some account in accounts.spare
	not accounts.bound(account.id)
	meant := accounts.passing_over(account)
	[_, first] := min({[workload.id, workload] | some workload in meant})
}
