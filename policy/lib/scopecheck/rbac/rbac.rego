# METADATA
# description: |
#   The authorizer: it decides a request as the API server's RBAC does. An account is an id such as
#   "ServiceAccount/demo/app"; lib.scopecheck.rbac.requests describes a request.
package lib.scopecheck.rbac

import data.lib.scopecheck.k8s
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections

# METADATA
# description: '"allowed", "denied", or "unknown" where a role that the input does not hold may allow it.'
decision(account, request) := "allowed" if {
	count(denied_verbs(account, request)) == 0
} else := "unknown" if {
	count(unresolved(account, request)) > 0
} else := "denied"

# METADATA
# description: The verbs of a request that no known grant allows.
denied_verbs(account, request) := request.verbs - granted if {
	granted := {verb |
		some grant in on_resource(account, request.resource)
		covers(grant, request)
		some verb in grant.rule.verbs
	}
	not granted["*"]
} else := set()

# METADATA
# description: The grants that allow at least one verb of a request.
allowing(account, request) := [grant |
	some grant in on_resource(account, request.resource)
	covers(grant, request)
	verb_matches(grant.rule, request)
]

# METADATA
# description: The bindings that apply to a request, and whose role is neither in the input nor built in.
unresolved(account, request) := [binding |
	some binding in bindings.reaching(account)
	not roles.exists(binding.role)
	not split(binding.role, "/")[0] in k8s.complete_kinds
	scope_matches(binding.namespace, request)
]

# METADATA
# description: Everything that an account is granted. A grant has a rule, and the binding, role and namespace that bring it.
grants(account) := [{"binding": binding.id, "role": binding.role, "namespace": binding.namespace, "rule": rule} |
	some binding in array.concat(bindings.reaching(account), bindings.built_in(account))
	some rule in roles.rules(binding.role)
]

# METADATA
# description: The grants whose rule lists a resource, in any group and scope. The resource "" gives those for URLs.
on_resource(account, resource) := [held[position] |
	held := grants(account)
	index := _by_resource(account)
	some pattern in _patterns(resource)
	some position in index[pattern]
]

# METADATA
# description: Whether a grant on a request's resource applies to the request, whatever the verbs.
covers(grant, request) if {
	request.url == ""
	group_matches(grant.rule, request)
	scope_matches(grant.namespace, request)
	name_matches(grant.rule, request)
} else if {
	request.url != ""
	grant.namespace == ""
	url_matches(grant.rule, request)
}

# METADATA
# description: Whether a binding in a namespace, or "" for a ClusterRoleBinding, applies to a request.
scope_matches(namespace, request) if namespace in {"", request.namespace}

else if request.namespace == told.unknown

# METADATA
# description: Whether a rule lists one of a request's verbs.
verb_matches(rule, request) if count(rule.verbs & (request.verbs | {"*"})) > 0

# METADATA
# description: Whether a rule lists a request's resource or URL, in any group.
resource_matches(rule, request) if count(rule.resources & _patterns(request.resource)) > 0

else if {
	request.url != ""
	url_matches(rule, request)
}

# METADATA
# description: Whether a rule lists a request's API group.
group_matches(rule, request) if rule.groups[request.group]

else if rule.groups["*"]

# METADATA
# description: Whether a rule's names admit a request's. They have no wildcard, and none means every name.
name_matches(rule, request) if {
	count(rule.names) == 0
} else if {
	rule.names[request.name]
} else if {
	request.name == told.unknown
	rule.names != {""}
}

# METADATA
# description: Whether a rule lists a request's URL, exactly or by a prefix that ends in "*".
url_matches(rule, request) if rule.urls[request.url]

else if {
	some pattern in rule.urls
	endswith(pattern, "*")
	startswith(request.url, trim_right(pattern, "*"))
}

_by_resource(account) := collections.group([[resource, position] |
	some position, grant in grants(account)
	some resource in _listed(grant.rule)
])

_listed(rule) := rule.resources if rule.urls == set()

else := rule.resources | {""}

# The entries of a rule that match a resource. "*/scale" is a pattern, and "pods/*" is not.
_patterns(resource) := {""} if resource == ""

else := {resource, "*", regex.replace(resource, `^[^/]*`, "*")}
