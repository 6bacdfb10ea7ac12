# METADATA
# description: When Helm creates and deletes an object, after its manifest sorter and its runner of hooks.
package lib.scopecheck.rules.hook_order.helm

import data.lib.scopecheck.k8s
import data.lib.scopecheck.wiring.hooks

# METADATA
# description: Why an object is not there when a workload starts at an event. Undefined when it is there.
absence(held, workload, event) := _ordinary_absence(held, event) if {
	hooks.helm_events(held) == {"release"}
} else := sprintf("is never created, since Helm does not know the hook %q", [k8s.annotation(held, "helm.sh/hook")]) if {
	count(hooks.helm_events(held)) == 0
} else := _hook_absence(event, hooks.helm_events(held)) if {
	hooks.helm_events(held) != {"release"}
	not _created_before(held, workload, event)
	not _left_over(held, event)
}

# METADATA
# scope: document
# description: Why an object that the usual course of a release leaves in place may still be absent at an event.
risk(held, "pre-upgrade") := "is no hook, so the upgrade that first brings it creates it only afterwards" if {
	hooks.helm_events(held) == {"release"}
}

risk(held, event) := sprintf("is only created at %s, so %s", [concat(", ", hooked), _occasions[event]]) if {
	hooked := hooks.helm_events(held)
	count(hooked & {"release", "pre-upgrade", event, replace(event, "post-", "pre-")}) == 0
}

# METADATA
# description: Whether two hooks of an event have one weight, so that only their names order them.
tied(held, workload, event) if {
	event in (hooks.helm_events(held) - {"release"})
	_weight(held) == _weight(workload)
}

# For each event, those that have passed in the usual course.
_history := {
	"pre-install": set(),
	"release": {"pre-install", "post-install"},
	"post-install": {"pre-install"},
	"pre-upgrade": {"pre-install", "post-install"},
	"post-upgrade": {"pre-install", "post-install", "pre-upgrade"},
	"pre-rollback": {"pre-install", "post-install", "pre-upgrade"},
	"post-rollback": {"pre-install", "post-install", "pre-upgrade", "pre-rollback"},
	"pre-delete": {"pre-install", "post-install"},
	"post-delete": {"pre-install", "post-install", "pre-delete"},
	"test": {"pre-install", "post-install"},
}

_occasions := {
	"pre-upgrade": "the upgrade that first brings it goes without",
	"post-upgrade": "the upgrade that first brings it goes without",
	"pre-delete": "it may be absent after a failed install",
	"post-delete": "it may be absent after a failed install",
}

_ordinary_absence(_, "pre-install") := "is no hook, so it is only installed afterwards"

_ordinary_absence(held, "post-delete") := "is no hook, so it is deleted by then" if {
	_words(held, "helm.sh/resource-policy") != {"keep"}
}

_hook_absence(event, hooked) := "is created after it, since hooks run by weight and then by name" if {
	event in hooked
} else := "is deleted once its own hook has succeeded" if {
	count(hooked & _history[event]) > 0
} else := sprintf("is only created at %s", [concat(", ", hooked)])

# Of two hooks with one weight and name, Helm's order of kinds puts accounts and RBAC first.
_created_before(held, workload, event) if {
	event in hooks.helm_events(held)
	[_weight(held), held.name] <= [_weight(workload), workload.name]
}

_left_over(held, event) if {
	count(hooks.helm_events(held) & _history[event]) > 0
	not "hook-succeeded" in _words(held, "helm.sh/hook-delete-policy")
}

_weight(held) := hooks.number(held, ["helm.sh/hook-weight"])

_words(held, key) := {lower(item) | some item in hooks.items(held, key)}
