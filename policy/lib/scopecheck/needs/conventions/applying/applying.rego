# METADATA
# description: |
#   A script that applies manifests from its image creates those that are absent. What its author let it patch, and no
#   other command explains, stands for what it applies.
package lib.scopecheck.needs.conventions.applying

import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told

# METADATA
# description: An optional row for each such resource. On a shared account, the grant may be another workload's.
rows(workload) := [{
	"verbs": ["create"],
	"on": [requests.spelling(group, resource)],
	"name": told.unknown,
	"in": [grant.namespace],
	"optional": true,
	"why": "it applies manifests that are not in the input and may patch these, but apply creates one that is absent",
} |
	workload.facts.appliesUnread
	count(workload.facts.unresolved) == 1
	count(workloads.running_as(workload.account)) == 1
	some grant in rbac.grants(workload.account)
	"patch" in grant.rule.verbs
	some group in grant.rule.groups
	some resource in (grant.rule.resources - _explained(workload))
	not regex.match(`[*/]`, concat("", [group, resource]))
]

# Nothing applies events or nodes.
_explained(workload) := {"events", "nodes"} | {resource | some need in workload.facts.needs; some resource in need.resources}
