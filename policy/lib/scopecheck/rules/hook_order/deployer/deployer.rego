# METADATA
# description: |
#   Orders objects as their deployer does. Inside an Application that is Argo CD. Elsewhere it is Helm, and Argo CD
#   too for what carries its annotations. A start is one of Helm's events or one of Argo CD's phases.
package lib.scopecheck.rules.hook_order.deployer

import data.lib.scopecheck.rules.hook_order.argo
import data.lib.scopecheck.rules.hook_order.helm
import data.lib.scopecheck.wiring.hooks

# METADATA
# description: Whether an object has any annotation that orders it.
is_ordered(held) if {
	some key in ["helm.sh/hook", "helm.sh/hook-weight", "argocd.argoproj.io/hook", "argocd.argoproj.io/sync-wave"]
	hooks.has(held, key)
}

# METADATA
# description: The events and phases at which a workload starts.
starts(workload) := argo.phases(workload) if {
	hooks.is_in_application(workload)
} else := (hooks.helm_events(workload) - {"release"}) | argo.phases(workload) if {
	hooks.is_argos(workload)
} else := {"release", "Sync"} if {
	hooks.helm_events(workload) == {"release"}
} else := hooks.helm_events(workload)

# METADATA
# description: Why an object is not there at a workload's start. Undefined when it is there.
absence(held, workload, start) := helm.absence(held, workload, start) if {
	_is_helms(start)
} else := argo.absence(held, workload, start) if {
	not _is_helms(start)
	_may_meet_argo(held, workload)
}

# Argo CD's phases begin with a capital.
_is_helms(start) if lower(start) == start

_may_meet_argo(held, workload) if {
	hooks.is_in_application(workload)
} else if {
	hooks.is_argos(workload)
} else if {
	not hooks.has(held, "helm.sh/hook")
	some one in [held, workload]
	hooks.has(one, "argocd.argoproj.io/sync-wave")
}
