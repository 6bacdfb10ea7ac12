# METADATA
# description: Groups, resources and verbs that the API server does not know, where it is clear what was meant.
package lib.scopecheck.rules.ineffective_rule.spelling

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The faults of one rule.
faults(rule) := array.concat(
	[_fault(slip.kind, slip.target, slip.why, requests.resource(rule.verbs, slip.group, slip.resource, told.unknown, told.unknown)) |
		some resource in rule.resources
		slip := _slip(rule.groups, resource)
	],
	[_fault("verb", text.series(rule.resources), sprintf("there is no verb %q; did you mean %q?", [verb, meant]), intent) |
		some verb in (rule.verbs - _verbs)
		meant := _meant_verb(verb)
		intent := requests.resource({meant}, min(rule.groups), min(rule.resources), told.unknown, told.unknown)
	],
)

_fault(kind, target, why, intent) := {
	"kind": kind,
	"target": target,
	"why": why,
	"fix": concat(" ", ["write", requests.rule(intent)]),
	"intent": intent,
}

_verbs := {"*", "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "use", "bind", "sign", "attest"}

_meant_verb(verb) := meant if {
	meant := {"read": "get", "post": "create", "put": "update", "edit": "update", "remove": "delete", "all": "*"}[lower(verb)]
} else := collections.first([meant | some meant in _verbs; text.typo(verb, meant)])

# A rule's groups and resources multiply, so a resource is only wrong when none of the groups serves it.
_slip(groups, resource) := slip if {
	not _is_served(groups, resource)
	slip := object.union({"target": resource}, collections.first([_meant(group, resource) | some group in groups]))
}

_is_served(groups, resource) if {
	some group in groups
	_serves(group, resource)
}

_serves(_, resource) if regex.match(`^\*($|/)`, resource)

_serves("*", _)

_serves(group, resource) if {
	not _retired(group, resource)
	entry := _resources(group)[split(resource, "/")[0]]
	not _meant_subresource(entry, resource)
}

# Nothing can be said of a group that no table knows.
_serves(group, _) if {
	count(_resources(group)) == 0
	not _meant_group(group)
}

_meant(group, resource) := {"kind": "group", "group": meant, "resource": resource, "why": why} if {
	meant := _meant_group(group)
	_would_serve(meant, group, resource)
	why := sprintf("there is no API group %q; did you mean %q?", [group, meant])
} else := {"kind": "group", "group": meant, "resource": resource, "why": why} if {
	meant := _retired(group, resource)
	why := sprintf("Kubernetes no longer serves that in the group %q; did you mean %q?", [group, meant])
} else := {"kind": "resource", "group": group, "resource": meant, "why": why} if {
	meant := _meant_resource(group, resource)
	why := sprintf("there is no such resource; did you mean %q?", [meant])
} else := {"kind": "group", "group": meant, "resource": resource, "why": why} if {
	builtin.resources[group]
	meant := _home(split(resource, "/")[0])
	why := sprintf("the group %q has no such resource; did you mean %q?", [group, meant])
}

_resources(group) := object.union(object.get(kinds.defined, group, {}), object.get(builtin.resources, group, {}))

_home(resource) := collections.first([group |
	some table in [builtin.resources, kinds.defined]
	some group, resources in table
	resources[resource]
	group != "extensions"
])

# Manifests that still use the group's kinds are for a server that serves it.
_retired("extensions", resource) := _home(split(resource, "/")[0]) if {
	builtin.resources.extensions[split(resource, "/")[0]]
	not _is_old_server
}

_is_old_server if "extensions" in {held.group | some held in k8s.objects}

_is_old_server if regex.match(`^v?1\.(\d|1\d|2[01])(\D|$)`, input.context.kubeVersion)

_meant_group(group) := "" if {
	group in {"core", "v1", "core/v1"}
} else := split(group, "/")[0] if {
	regex.match(`^[^/]+/v\d`, group)
} else := _groups_like(group)[0]

# A list, since OPA remembers a function's result only when it has one.
_groups_like(group) := [known |
	count(_resources(group)) == 0
	some known, _ in builtin.resources
	_resembles(group, known)
]

# autoscaling.k8s.io is no slip for autoscaling, and its resources show that.
_would_serve(meant, _, resource) if _resources(meant)[split(resource, "/")[0]]

_would_serve(_, written, _) if contains(written, "/")

_resembles(group, known) if text.typo(group, known)

_resembles(group, known) if group in {split(known, ".")[0], trim_suffix(known, ".k8s.io"), concat("", [known, ".k8s.io"])}

_meant_resource(group, resource) := meant if {
	meant := _meant_subresource(_resources(group)[split(resource, "/")[0]], resource)
} else := collections.first([regex.replace(resource, `^[^/]*`, known) |
	parent := split(resource, "/")[0]
	not _resources(group)[parent]
	some known, entry in _resources(group)
	_is_misspelt(parent, known, entry)
])

_is_misspelt(written, known, _) if text.typo(written, known)

_is_misspelt(written, _, entry) if lower(written) in {lower(entry.kind), concat("", [lower(entry.kind), "s"])}

# Some subresources exist for authorization alone, so only a near miss counts, and none on the kubelet's.
_meant_subresource(entry, resource) := concat("/", [parent, meant]) if {
	[parent, written] := split(resource, "/")
	parent != "nodes"
	not written in entry.subresources
	meant := collections.first([known | some known in entry.subresources; text.typo(written, known)])
}
