# METADATA
# title: A workload with needs has no token
# description: |
#   The pod, or else its ServiceAccount, sets automountServiceAccountToken to false, so the program cannot
#   authenticate. It fails for a required need and warns for an optional one. A pod that mounts a token by
#   itself, or is given a kubeconfig, is no finding.
# custom:
#   fix: Set automountServiceAccountToken to true in the pod, or mount a projected token.
#   hosts: [driver, conftest, gatekeeper]
package lib.scopecheck.rules.token_not_mounted

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.needs
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

group := "wiring"

findings contains {
	"level": {true: "warning", false: "failure"}[need.optional],
	"object": workload.id,
	"summary": sprintf("%s has no token for %s: %s sets automountServiceAccountToken to false", [
		text.label(workload.id), text.label(workload.account), switch.owner,
	]),
	"notes": [finding.note("needs", sprintf("to %s, since %s", [requests.phrase(need), need.reason]))],
	"fix": "set automountServiceAccountToken to true in the pod, or mount a projected token",
	"at": switch.at,
} if {
	some profile in needs.profiles
	workload := profile.workload
	switch := _switched_off(workload)
	not _brings_credentials(workload)
	[_, need] := collections.first({[need.optional, need] | some need in profile.needs})
}

_switched_off(workload) := {"owner": "the pod", "at": finding.place(workload.id, path)} if {
	workload.pod.automountServiceAccountToken == false
	path := array.concat(workload.path, ["spec", "automountServiceAccountToken"])
} else := {"owner": "the account", "at": finding.place(workload.account, ["automountServiceAccountToken"])} if {
	k8s.by_id[workload.account].body.automountServiceAccountToken == false
	not workload.pod.automountServiceAccountToken
}

_brings_credentials(workload) if {
	some container in workload.containers
	some mount in container.volumeMounts
	regex.match(`^(/var)?/run/secrets/kubernetes\.io(/|$)`, mount.mountPath)
}

_brings_credentials(workload) if {
	some container in workload.containers
	regex.match(`(?i)kube[-_]?config|(kube\w*|k8s|account)[-_]?token`, json.marshal(object.filter(container, {"command", "args", "env"})))
}
