# METADATA
# description: |
#   Orders objects as their deployer does. Inside an Application that is Argo CD. Elsewhere it is Helm, and Argo CD
#   too for what carries its annotations. A start is one of Helm's events or one of Argo CD's phases.
package lib.scopecheck.wiring.hooks

import data.lib.scopecheck.wiring.hooks.annotations
import data.lib.scopecheck.wiring.hooks.argo
import data.lib.scopecheck.wiring.hooks.helm

# METADATA
# description: The Helm events and Argo CD phases that an object is written for. An ordinary object has only "release".
events(held) := {"release"} if {
	not argo.is_hook(held)
	_is_in_application(held)
} else := (helm.events(held) - {"release"}) | annotations.items(held, "argocd.argoproj.io/hook") if {
	_is_argo_hook(held)
} else := helm.events(held)

# METADATA
# description: Whether an object is one of a chart's tests.
is_test(held) if "test" in helm.events(held)

# METADATA
# description: Whether an object has any annotation that orders it.
is_ordered(held) if {
	some key in ["helm.sh/hook", "helm.sh/hook-weight", "argocd.argoproj.io/hook", "argocd.argoproj.io/sync-wave"]
	annotations.has(held, key)
}

# METADATA
# description: The events and phases at which a workload starts.
starts(workload) := argo.phases(workload) if {
	_is_in_application(workload)
} else := (helm.events(workload) - {"release"}) | argo.phases(workload) if {
	_is_argo_hook(workload)
} else := {"release", "Sync"} if {
	helm.events(workload) == {"release"}
} else := helm.events(workload)

# METADATA
# description: Why an object is not there at a workload's start. Undefined when it is there.
absence(held, workload, start) := helm.absence(held, workload, start) if {
	is_helms(start)
} else := argo.absence(held, workload, start) if {
	not is_helms(start)
	_may_meet_argo(held, workload)
}

# METADATA
# description: Whether a start is an event of Helm's.
is_helms(start) if lower(start) == start

_is_in_application(held) if input.context.applications[held.document.application]

_is_argo_hook(held) if annotations.has(held, "argocd.argoproj.io/hook")

_may_meet_argo(held, workload) if {
	_is_in_application(workload)
} else if {
	_is_argo_hook(workload)
} else if {
	not annotations.has(held, "helm.sh/hook")
	some one in [held, workload]
	annotations.has(one, "argocd.argoproj.io/sync-wave")
}
