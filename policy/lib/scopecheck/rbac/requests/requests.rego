# METADATA
# description: |
#   A request has verbs (a set), group, resource (with its subresource), name, namespace and url. An empty
#   name is no name, an empty namespace is cluster-wide, and a request has a url or else a resource.
package lib.scopecheck.rbac.requests

import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: A request for a resource, in the namespace where the API server would place it.
resource(verbs, group, plural, name, namespace) := {
	"verbs": verbs,
	"group": group,
	"resource": plural,
	"name": _known(name),
	"namespace": _placed(verbs, group, plural, _known(name), _known(namespace)),
	"url": "",
}

# METADATA
# description: A request for a non-resource URL.
url(verbs, path) := {"verbs": verbs, "group": "", "resource": "", "name": "", "namespace": "", "url": path}

# METADATA
# description: The namespace as users think of it, where a Namespace lies in none.
namespace(request) := "" if kinds.cluster_scoped(request.group, request.resource)

else := request.namespace

# METADATA
# description: A resource as kubectl spells it, such as "deployments.apps/scale".
spelling(group, plural) := plural if group == ""

else := regex.replace(plural, `^[^/]*`, concat(".", ["${0}", replace(group, "$", "$$")]))

# METADATA
# description: What a request is for, such as "leases.coordination.k8s.io named lock".
target(request) := "every non-resource URL" if {
	request.url == "*"
} else := concat(" ", ["the URL", request.url]) if {
	request.url != ""
} else := _resources(request.group, request.resource) if {
	request.name in {"", told.unknown}
} else := concat(" named ", [_resources(request.group, request.resource), request.name])

_resources(group, plural) := object.get({"*": "every resource", "": "every core resource"}, group, of_group) if {
	plural == "*"
	of_group := concat(" ", ["every resource of", group])
} else := concat(" ", [plural, "of every API group"]) if {
	group == "*"
} else := spelling(group, plural)

# METADATA
# description: Where a namespace applies, in words.
where(name) := "cluster-wide" if {
	name == ""
} else := "in a namespace that it chooses at run time" if {
	name == told.unknown
} else := concat(" ", ["in namespace", name])

# METADATA
# description: A request in words, such as "list and watch pods cluster-wide".
phrase(request) := concat(" ", [_verbs(request.verbs), target(request)]) if request.url != ""

else := concat(" ", [_verbs(request.verbs), target(request), where(namespace(request))])

_verbs(verbs) := "do anything to" if "*" in verbs

else := text.series(verbs)

# METADATA
# description: A request as a finding's permission.
permission(request) := {"verbs": sort(request.verbs), "nonResourceURL": request.url} if request.url != ""

else := object.union(
	{"verbs": sort(request.verbs), "apiGroup": request.group, "resource": request.resource},
	{key: value |
		some key, value in {"name": request.name, "namespace": _reported_namespace(request)}
		not value in {"", told.unknown}
	},
)

# METADATA
# description: The least rule that allows a request, in YAML.
rule(request) := sprintf("{nonResourceURLs: %s, verbs: %s}", [_flow([request.url]), _flow(request.verbs)]) if {
	request.url != ""
} else := sprintf("{apiGroups: %s, resources: %s, %sverbs: %s}", [
	_flow([request.group]),
	_flow([request.resource]),
	concat("", [sprintf("resourceNames: %s, ", [_flow([request.name])]) | not request.name in {"", told.unknown}]),
	_flow(request.verbs),
])

_flow(items) := sprintf("[%s]", [concat(", ", [_scalar(item) | some item in items])])

_scalar(item) := item if regex.match(`^[a-z/][\w./-]*$`, item)

else := json.marshal(item)

# An absent namespace would read as cluster-wide.
_reported_namespace(request) := "*" if namespace(request) == told.unknown

else := namespace(request)

_known(name) := told.unknown if contains(name, told.unknown)

else := name

# A request for one Namespace counts as made inside it, unless it goes to the collection.
_placed(verbs, group, plural, name, asked) := name if {
	group == ""
	split(plural, "/")[0] == "namespaces"
	verbs & {"create", "deletecollection", "list", "watch"} == set()
} else := "" if {
	kinds.cluster_scoped(group, plural)
} else := asked
