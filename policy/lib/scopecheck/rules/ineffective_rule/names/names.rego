# METADATA
# description: resourceNames that no request can match.
package lib.scopecheck.rules.ineffective_rule.names

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.rbac.roles
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.construction

# METADATA
# description: The faults of one rule of a role.
faults(role, rule) := [{
	"kind": "names",
	"target": requests.spelling(group, resource),
	"why": problem.why,
	"fix": problem.fix,
	"partial": object.get(problem, "partial", false),
	"intent": requests.resource(problem.verbs, group, resource, problem.name, told.unknown),
} |
	count(rule.names) > 0
	group := max(rule.groups)
	some resource in rule.resources
	problem := _problem(role, rule, group, resource)
]

_problem(role, rule, group, resource) := problem if {
	problem := _impossible_name(rule, resource)
} else := problem if {
	problem := _nameless_request(role, rule, resource)
} else := _other_name(role, rule, group, resource)

_impossible_name(rule, resource) := {
	"verbs": verbs,
	"name": told.unknown,
	"why": "its resourceNames holds only an empty name, which no object has",
	"fix": "give the value behind that name a default, or leave resourceNames out",
} if {
	rule.names == {""}
	verbs := rule.verbs - {"create", "deletecollection", "list", "watch"}
	count(verbs) > 0
} else := {
	"verbs": rule.verbs,
	"name": "",
	"why": sprintf("resourceNames has no wildcards, so %q matches only itself", [pattern]),
	"fix": "list the names in full, or leave resourceNames out",
	"partial": count(rule.names) > 1,
} if {
	pattern := collections.first([name | some name in rule.names; contains(name, "*")])
	not resource in {"signers", "*"}
}

_nameless_request(role, rule, resource) := {
	"verbs": verbs,
	"name": "",
	"why": sprintf("this %s request carries no name, so a rule with resourceNames never allows it", [min(verbs)]),
	"fix": sprintf("grant %s in a rule without resourceNames", [concat(" and ", verbs)]),
} if {
	not contains(resource, "/")
	not "" in rule.names
	verbs := rule.verbs & _nameless_verbs(role, rule, resource)
	count(verbs) > 0
}

_other_name(role, rule, group, resource) := {
	"verbs": rule.verbs,
	"name": rendered,
	"why": sprintf("its resourceNames has %q, while the release renders that object as %q", [name, rendered]),
	"fix": sprintf("name %q in the rule", [rendered]),
	"partial": count(rule.names) > 1,
} if {
	[name, rendered] := collections.first([[name, rendered] |
		present := _rendered(role.namespace, group, split(resource, "/")[0])
		some name in (rule.names - {held.name | some held in present})
		some held in present
		rendered := held.name
		not rendered in rule.names
		_stands_for(name, held)
	])
}

# Names that only end alike may be those of two projects.
_stands_for(name, held) if {
	text.typo(name, held.name)
} else if {
	endswith(held.name, concat("", ["-", name]))
} else if {
	endswith(name, concat("", ["-", held.name]))
	startswith(name, concat("", [input.context.ownNames[0], "-"]))
} else if {
	split(construction.earlier(held.id), "/")[2] == name
}

# Server-side apply creates by name. A client that lists without a name watches without one too.
_nameless_verbs(role, rule, resource) := union({
	{"deletecollection" | rule.verbs == {"deletecollection"}},
	{"create" | not "patch" in rule.verbs},
	{"watch" |
		not "list" in rule.verbs
		some other in roles.written(role.id)
		count(other.names) == 0
		resource in other.resources
		"list" in other.verbs
	},
})

_rendered(namespace, group, resource) := [held |
	some held in k8s.of_kind(kinds.kind_of(group, resource))
	not held.external
	held.namespace in ({namespace, ""} | {held.namespace | namespace == ""})
]
