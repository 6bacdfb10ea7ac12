# METADATA
# description: Explains a refusal by the grant that comes nearest, and gives the least fix.
package lib.scopecheck.rbac.shortfall

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   Why a request is refused: cause (scope, names, verbs, group, spelling or none), text, and where there is one
#   the role to edit, with the path of its rule and the binding.
nearest(account, request) := _in_grant(cause, _explanation(cause, grant, request), grant) if {
	[_, cause, grant] := min([[rank, cause, grant] |
		some grant in rbac.on_resource(account, request.resource)
		[rank, cause] := _cause(grant, request)
	])
} else := _in_grant("spelling", sprintf("%q, which is no resource, in %s", [written, text.label(grant.rule.source)]), grant) if {
	[written, grant] := collections.first(_misspelt(account, request))
} else := {
	"cause": "none",
	"text": sprintf("no rule on %s in %s", [requests.target(object.union(request, {"name": ""})), text.series(labels)]),
	"role": array.concat(own_roles(account, request), bound)[0],
	"path": ["rules"],
} if {
	held := bindings.reaching(account)
	bound := array.concat(
		[binding.role | some binding in held; rbac.scope_matches(binding.namespace, request)],
		[binding.role | some binding in held],
	)
	labels := {text.label(role) | some role in bound}
} else := {"cause": "none", "text": sprintf("nothing: no binding in the input names %s", [text.label(account)])}

# METADATA
# description: The least grant that allows an account some requests, all in one namespace, in words.
fix(account, wanted) := sprintf("add to %s the %s %s", [text.label(role), noun, text.series(rules)]) if {
	role := own_roles(account, collections.first(wanted))[0]
	rules := _rules(wanted)
	noun := told.pick(count(rules) == 1, "rule", "rules")
} else := sprintf("bind %s with %s", [_role_for(collections.first(wanted)), text.series(_rules(wanted))])

_rules(wanted) := {requests.rule(object.union(request, {"verbs": verbs})) |
	some request in wanted
	verbs := sort({verb | some other in wanted; _target(other) == _target(request); some verb in other.verbs})
}

_target(request) := [request.group, request.resource, request.url, trim_prefix(request.name, told.unknown)]

# METADATA
# description: |
#   The input's roles in which a rule would allow a request, to this account alone and nowhere else.
#   Those that name its resource come first, and then the larger ones.
own_roles(account, request) := [role | some [_, _, _, role] in sort(_own_roles(account, request))]

_own_roles(account, request) := [[count(naming) == 0, 0 - count(rules), position, binding.role] |
	some position, binding in bindings.naming(account)
	requests.namespace(request) in {binding.namespace, told.unknown}
	role := k8s.by_id[binding.role]
	not role.external
	not role.body.aggregationRule
	{[other.namespace, key] | some other in bindings.to_role(role.id); some key in other.subjects} == {[
		binding.namespace,
		bindings.user_key(account),
	]}
	rules := collections.list(role.body, "rules")
	naming := [rule | some rule in rules; request.resource in rule.resources]
]

_in_grant(cause, explanation, grant) := {
	"cause": cause,
	"text": explanation,
	"role": grant.rule.source,
	"path": ["rules", grant.rule.index],
	"binding": grant.binding,
}

_misspelt(account, request) := [[written, grant] |
	kinds.kind_of(request.group, request.resource)
	some grant in rbac.grants(account)
	request.group in grant.rule.groups
	some written in grant.rule.resources
	text.typo(written, request.resource)
	not kinds.kind_of(request.group, split(written, "/")[0])
]

_role_for(request) := "a ClusterRole" if {
	requests.namespace(request) == ""
} else := "a Role in the namespace that it uses" if {
	request.namespace == told.unknown
} else := concat(" ", ["a Role in namespace", request.namespace])

_cause(grant, request) := [0, "scope"] if {
	rbac.covers(object.union(grant, {"namespace": ""}), request)
	rbac.verb_matches(grant.rule, request)
} else := [1, "names"] if {
	request.url == ""
	rbac.group_matches(grant.rule, request)
	rbac.scope_matches(grant.namespace, request)
	rbac.verb_matches(grant.rule, request)
} else := [2, "verbs"] if {
	count(grant.rule.verbs) > 0
	rbac.covers(grant, request)
} else := [3, "group"] if {
	request.url == ""
	not rbac.group_matches(grant.rule, request)
	grant.rule.resources[request.resource]
}

_explanation("scope", grant, request) := sprintf("%s lists it, but %s applies in namespace %s only, and %s", [
	text.label(grant.role), text.label(grant.binding), grant.namespace, why,
]) if {
	why := _beyond_namespaces(request)
} else := sprintf("%s %s in namespace %s only, by %s", [
	text.series(_shared_verbs(grant.rule, request)), requests.target(request), grant.namespace, text.label(grant.binding),
])

_explanation("names", grant, request) := sprintf("%s %s only for the resourceNames %s, in %s%s", [
	text.series(_shared_verbs(grant.rule, request)),
	requests.spelling(request.group, request.resource),
	json.marshal(grant.rule.names),
	text.label(grant.rule.source),
	concat("", ["; this request carries no name" | request.name == ""]),
])

_explanation("verbs", grant, request) := sprintf("only %s on %s, in %s", [
	text.series(verbs), requests.target(request), text.label(grant.rule.source),
]) if {
	verbs := {verb |
		some rule in roles.rules(grant.rule.source)
		rbac.resource_matches(rule, request)
		rbac.covers(object.union(grant, {"rule": rule}), request)
		some verb in rule.verbs
	} | {verb | some verb in grant.rule.verbs}
}

_explanation("group", grant, request) := sprintf("%s under apiGroups %s, not %q, in %s", [
	request.resource, json.marshal(grant.rule.groups), request.group, text.label(grant.rule.source),
])

_beyond_namespaces(request) := "a URL takes a ClusterRole and a ClusterRoleBinding" if request.url != ""

else := sprintf("%s are cluster-scoped: that takes a ClusterRole and a ClusterRoleBinding", [request.resource]) if {
	kinds.cluster_scoped(request.group, request.resource)
}

_shared_verbs(rule, request) := request.verbs if "*" in rule.verbs

else := request.verbs & rule.verbs
