# METADATA
# description: What an account holds, for the questions that start from its grants and not from a request.
package lib.scopecheck.rbac.holdings

import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.util.text

# METADATA
# description: Each single request that the input's bindings allow an account, with its grant. It may hold wildcards.
of(account) := [object.union(request, {"grant": grant}) |
	own := {binding.id | some binding in bindings.reaching(account); _is_own(binding, account)}
	some grant in rbac.grants(account)
	grant.binding in own
	some verb in grant.rule.verbs
	some request in _requests(grant, verb)
]

# METADATA
# description: The holdings of an account that allow any part of a request, which may hold wildcards.
overlapping(account, request) := [held | some held in of(account); _overlaps(held, request)]

# METADATA
# description: Some holdings as a phrase, the paths that bring them, and the first as a permission. Undefined for none.
described(held) := {
	"phrase": concat(", and ", _shortened(array.concat(
		[request | some request in merged; request.url == ""],
		[request | some request in merged; request.url != ""],
	))),
	"paths": text.series({sprintf("%s through %s", [text.label(entry.grant.role), text.label(entry.grant.binding)]) | some entry in held}),
	"permission": requests.permission(merged[0]),
} if {
	merged := [object.union(target, {"verbs": {verb | some entry in held; _target(entry) == target; some verb in entry.verbs}}) |
		some target in {_target(entry) | some entry in held}
	]
}

_target(entry) := object.remove(entry, {"verbs", "grant"})

_shortened(merged) := array.concat(
	[requests.phrase(request) | some request in array.slice(merged, 0, 6)],
	[sprintf("%d more", [count(merged) - 6]) | count(merged) > 6],
)

_is_own(binding, account) if bindings.user_key(account) in binding.subjects

else if not binding.object.external

_requests(grant, verb) := array.concat(
	[requests.url({verb}, path) | grant.namespace == ""; some path in grant.rule.urls],
	[{"verbs": {verb}, "group": group, "resource": resource, "name": name, "namespace": grant.namespace, "url": ""} |
		some group in grant.rule.groups
		some resource in grant.rule.resources
		some name in (grant.rule.names | {"" | count(grant.rule.names) == 0})
		not _inert(grant, group, resource)
	],
)

_inert(grant, group, resource) if {
	grant.namespace != ""
	resource != "namespaces"
	kinds.cluster_scoped(group, resource)
}

_overlaps(held, request) if {
	_meet(held.verbs, request.verbs)
	_meet({held.group}, {request.group})
	_same_target(held, request)
	_meet({_or_any(held.name)}, {_or_any(request.name)})
	rbac.scope_matches(held.namespace, request)
}

_same_target(held, request) if {
	[held.url, request.url] == ["", ""]
	_meet({held.resource}, {request.resource, regex.replace(request.resource, `^[^/]*/`, "*/")})
}

_same_target(held, request) if {
	request.url != ""
	rbac.url_matches({"urls": {held.url}}, request)
}

_meet(left, right) if count(((left & right) | ({"*"} & (left | right)))) > 0

_or_any(name) := text.first([name, "*"])
