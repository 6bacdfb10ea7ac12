# METADATA
# description: |
#   A program that is told which namespaces to watch must be able to watch something there. What its author
#   let it watch elsewhere stands for what it watches.
package lib.scopecheck.needs.conventions.watching

import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.util.collections

# METADATA
# description: A row for each watched namespace in which the account can watch nothing.
rows(workload, options) := [{
	"watch": watched,
	"in": [namespace],
	"why": sprintf("%s tells it to watch %s", [asked.spelt, requests.where(namespace)]),
} |
	asked := namespaces(options)
	some namespace in asked.names
	not _watches_in(workload.account, namespace)
	watched := {entry.resource | some entry in _watchable(workload.account)}
]

# METADATA
# description: The option that says where to watch, with its namespaces. The namespace "" is all of them.
namespaces(options) := {"spelt": options.watchallnamespaces.spelt, "names": [""]} if {
	lower(options.watchallnamespaces.value) == "true"
} else := collections.first([{"spelt": option.spelt, "names": _names(option)} |
	some name in ["watchnamespace", "watchnamespaces", "watchednamespaces", "namespacetowatch", "namespacestowatch", "namespaces"]
	option := options[name]
])

# Operator SDK's variable means all namespaces when it is empty. Other programs disagree on an empty value.
_names(option) := [""] if [option.spelt, option.value] == ["WATCH_NAMESPACE", ""]

else := names if {
	names := regex.find_n(`[^,\s]+`, option.value, -1)
	count(names) > 0
	every name in names {
		regex.match(`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`, name)
		name != "all"
	}
}

_watches_in(account, namespace) if {
	some entry in _watchable(account)
	entry.namespace in {"", namespace}
}

# Leaves out what a leader-election role grants, which rightly stays in the pod's own namespace.
_watchable(account) := {{"namespace": grant.namespace, "resource": requests.spelling(group, resource)} |
	some grant in rbac.grants(account)
	rbac.verb_matches(grant.rule, {"verbs": {"watch"}})
	count(grant.rule.names) == 0
	some group in grant.rule.groups
	some resource in (grant.rule.resources - {"leases", "events"})
	not contains(resource, "/")
	not kinds.cluster_scoped(group, resource)
	not _is_lock(grant, resource)
}

_is_lock(grant, "configmaps") if regex.match(`leader|election`, grant.role)
