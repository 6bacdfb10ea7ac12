# METADATA
# title: A grant lacks what nearly always goes with it
# description: |
#   These warnings need no knowledge of the program. An account has the grants of a controller, and may take a Lease
#   but not record the event that leader election writes, or create events but not patch one that repeats; or the chart
#   ships a CRD that no rule of it mentions, beside others of that group which its controller watches. It is silent where
#   the needs of all that run as the account are known, and where missing-permission reports the resource.
# custom:
#   fix: Add the rule that the finding gives.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.incomplete_grant

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.gaps
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.accounts
import data.lib.scopecheck.wiring.hooks
import data.lib.scopecheck.wiring.templates

group := "permissions"

findings contains {
	"level": "warning",
	"object": workload.id,
	"summary": sprintf("%s %s", [text.label(workload.id), lack.clause]),
	"notes": [finding.note("effect", lack.effect)],
	"fix": sprintf("add %s to %s", [requests.rule(lack.wanted), text.label(lack.grant.rule.source)]),
	"permission": requests.permission(lack.wanted),
	"at": finding.place(lack.grant.rule.source, ["rules", lack.grant.rule.index]),
} if {
	some workload in _unknown
	lack := _event_lack(workload.account)
	not gaps.reported(workload.account, "events")
	not gaps.reported(workload.account, "leases")
}

findings contains {
	"level": "warning",
	"object": definition.id,
	"summary": sprintf("%s is shipped, but no rule lets %s read it", [text.label(definition.id), text.series(labels)]),
	"notes": [finding.note("effect", "a controller that watches it does not start")],
	"fix": sprintf("add %s to the controller's role", [requests.rule(wanted)]),
	"permission": requests.permission(wanted),
	"cause": concat(" ", ["unread", wanted.group]),
	"workloads": [workload.id | some workload in controllers],
} if {
	some definition in _definitions
	wanted := _reading(definition)
	templates.never_grant(wanted.resource)
	count([account | some account in _bound; _may(account, wanted)]) == 0
	count([account | some account in _bound; gaps.reported(account, wanted.resource)]) == 0
	controllers := _controllers(wanted.group)
	labels := {text.label(workload.id) | some workload in controllers}
	count(labels) > 0
}

# One workload stands for each bound account whose needs are not all known.
_unknown := [_open[collections.first(positions)] |
	some positions in collections.group([[workload.account, position] | some position, workload in _open])
]

_open := [profile.workload |
	some profile in needs.profiles
	profile.coverage != "known"
	not _is_catalogued(profile)
	accounts.bound(profile.workload.account)
	not hooks.is_test(profile.workload.object)
]

# A complete entry lists all that its program may ask, even where some of its configuration is out of sight.
_is_catalogued(profile) if {
	some program in profile.programs
	program.complete
	not program.sidecar
}

_bound := {profile.workload.account | some profile in needs.profiles; accounts.bound(profile.workload.account)}

_definitions := [definition | some definition in k8s.of_kind("CustomResourceDefinition"); not definition.external]

_event_lack(account) := {
	"clause": "may create events but not patch them",
	"effect": "an event that repeats is refused, and logged as an error",
	"grant": grant,
	"wanted": wanted,
} if {
	grant := rbac.allowing(account, _anywhere({"create"}, "", "events"))[0]
	not _may(account, _anywhere({"patch", "update"}, "", "events"))
	not _may(account, _anywhere({"patch"}, "events.k8s.io", "events"))
	_is_controller(account)
	wanted := requests.resource({"patch"}, "", "events", "", grant.namespace)
} else := {
	"clause": "may take a Lease but not record events",
	"effect": "the event with which leader election announces a new leader is refused, and logged as an error",
	"grant": grant,
	"wanted": wanted,
} if {
	grant := collections.first([held |
		some held in rbac.allowing(account, _anywhere({"update"}, "coordination.k8s.io", "leases"))
		"leases" in held.rule.resources
	])
	not _may(account, _anywhere({"create"}, "", "events"))
	_has_a_recorder(account)
	wanted := requests.resource({"create", "patch"}, "", "events", "", grant.namespace)
}

# Other programs post each event by themselves, and never patch one.
_is_controller(account) if {
	some grant in rbac.grants(account)
	"watch" in grant.rule.verbs
	count(grant.rule.verbs & {"patch", "update"}) > 0
} else if {
	_has_a_recorder(account)
}

# Leader election records only where the program has a recorder. One that reconciles custom resources nearly always has.
_has_a_recorder(account) if {
	some grant in rbac.grants(account)
	count({"patch", "update"} - grant.rule.verbs) == 0
	count(grant.rule.groups - object.keys(builtin.resources)) > 0
	strings.any_suffix_match(grant.rule.resources, "/status")
} else if {
	_may(account, _anywhere({"create"}, "events.k8s.io", "events"))
}

_controllers(api_group) := [workload | some workload in _unknown; _watches(workload.account, api_group)]

_watches(account, api_group) if {
	some definition in _definitions
	definition.body.spec.group == api_group
	count(rbac.allowing(account, object.union(_reading(definition), {"verbs": {"watch"}}))) > 0
}

_reading(definition) := _anywhere({"get", "list", "watch"}, definition.body.spec.group, definition.body.spec.names.plural)

_anywhere(verbs, api_group, resource) := requests.resource(verbs, api_group, resource, told.unknown, told.unknown)

_may(account, request) if count(rbac.allowing(account, request)) + count(rbac.unresolved(account, request)) > 0
