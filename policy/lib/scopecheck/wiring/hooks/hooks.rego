# METADATA
# description: When Helm and Argo CD create and delete an object, by its hook annotations.
package lib.scopecheck.wiring.hooks

import data.lib.scopecheck.k8s

# METADATA
# description: The Helm and Argo CD events at which an object is created. An ordinary object has only "release".
events(held) := hooked if {
	held.body.metadata.annotations
	hooked := _words(held, "helm.sh/hook") | _words(held, "argocd.argoproj.io/hook")
	count(hooked) > 0
} else := {"release"}

# METADATA
# description: Why an object is not there when a workload starts at an event. Undefined when it is there.
absence(held, workload, event) := _helm_absence(held, workload, event) if {
	event in object.keys(_helm_history)
} else := _argo_absence(held, workload, event) if {
	event in object.keys(_argo_phases)
}

# METADATA
# description: Whether two Helm hooks of an event have one weight, so that only their names order them.
tied(held, workload, event) if {
	event in _words(held, "helm.sh/hook")
	_number(held, "helm.sh/hook-weight") == _number(workload, "helm.sh/hook-weight")
}

# For each event, those that have certainly passed.
_helm_history := {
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

_helm_absence(held, _, event) := _ordinary_absence(held, event) if {
	count(_words(held, "helm.sh/hook")) == 0
}

_helm_absence(held, workload, event) := _hook_absence(event, hooked) if {
	hooked := _words(held, "helm.sh/hook")
	count(hooked) > 0
	not _created_before(held, workload, event)
	not _left_over(held, event)
}

_ordinary_absence(_, "pre-install") := "is no hook, so it is only installed afterwards"

_ordinary_absence(held, "post-delete") := "is no hook, so it is deleted by then" if {
	k8s.annotation(held, "helm.sh/resource-policy") != "keep"
}

_hook_absence(event, hooked) := "is created after it, since hooks run by weight and then by name" if {
	event in hooked
} else := "is deleted once its own hook has succeeded" if {
	count(hooked & _helm_history[event]) > 0
} else := sprintf("is only created at %s", [concat(", ", hooked)])

# Of two hooks with one weight and name, Helm's order of kinds puts accounts and RBAC first.
_created_before(held, workload, event) if {
	event in _words(held, "helm.sh/hook")
	[_number(held, "helm.sh/hook-weight"), held.name] <= [_number(workload, "helm.sh/hook-weight"), workload.name]
}

_left_over(held, event) if {
	count(_words(held, "helm.sh/hook") & _helm_history[event]) > 0
	not "hook-succeeded" in _words(held, "helm.sh/hook-delete-policy")
}

_argo_phases := {"PreSync": 0, "Sync": 1, "PostSync": 2, "PostDelete": 3}

# Argo CD reads Helm's hooks as its own.
_argo_names := {
	"release": "Sync",
	"pre-install": "PreSync",
	"pre-upgrade": "PreSync",
	"post-install": "PostSync",
	"post-upgrade": "PostSync",
	"post-delete": "PostDelete",
}

_argo_absence(held, _, "PostDelete") := "is no hook, so it is deleted by then" if {
	events(held) == {"release"}
	not regex.match(`Delete=false`, k8s.annotation(held, "argocd.argoproj.io/sync-options"))
}

_argo_absence(held, workload, event) := sprintf("is only applied in the phase %s, wave %d", [phase, _wave(held)]) if {
	[rank, phase] := min({[_argo_phases[name], name] | some own in events(held); name := object.get(_argo_names, own, own)})
	[rank, _wave(held)] > [_argo_phases[event], _wave(workload)]
}

_wave(held) := _number(held, "argocd.argoproj.io/sync-wave") if k8s.annotation(held, "argocd.argoproj.io/sync-wave") != ""

else := _number(held, "helm.sh/hook-weight")

_words(held, key) := {word | some word in regex.find_n(`[^,\s]+`, k8s.annotation(held, key), -1)}

_number(held, key) := to_number(trim_space(k8s.annotation(held, key))) if regex.match(`^\s*-?\d+\s*$`, k8s.annotation(held, key))

else := 0
