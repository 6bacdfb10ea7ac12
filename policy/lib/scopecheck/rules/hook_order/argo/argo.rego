# METADATA
# description: When Argo CD creates and deletes an object, after its sync engine and its controller's hooks of deletion.
package lib.scopecheck.rules.hook_order.argo

import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.hooks

# METADATA
# description: The phases in which an object is applied. An ordinary object has "Sync", and Helm's tests have none.
phases(held) := _sync_phases(held) | _deletion_phases(held) if hooks.is_hook(held)

else := {"Sync"}

# METADATA
# description: Why an object is not there when a workload starts in a phase. Undefined when it is there, or left to the user.
absence(held, workload, phase) := reason if {
	not "Skip" in _own(held)
	reason := _absence(held, workload, phase)
}

_order := {"PreSync": 0, "Sync": 1, "PostSync": 2, "SyncFail": 3, "PreDelete": 4, "PostDelete": 5}

_helm_sync := {"pre-install": "PreSync", "pre-upgrade": "PreSync", "post-install": "PostSync", "post-upgrade": "PostSync"}

_helm_deletion := {"pre-delete": "PreDelete", "post-delete": "PostDelete"}

_own(held) := hooks.items(held, "argocd.argoproj.io/hook")

_from_helm(held, table) := {table[event] | some event in hooks.items(held, "helm.sh/hook")}

# Helm's hooks count only where Argo CD finds none of its own.
_sync_phases(held) := own - {"Skip"} if {
	own := _own(held) & {"PreSync", "Sync", "PostSync", "SyncFail", "Skip"}
	count(own) > 0
} else := _from_helm(held, _helm_sync)

_deletion_phases(held) := (_own(held) & {"PreDelete", "PostDelete"}) | _from_helm(held, _helm_deletion)

_absence(held, workload, phase) := "is a hook that Argo CD never runs" if {
	count(phases(held)) == 0
} else := sprintf("is only applied in the phase %s, wave %d", [first, hooks.wave(held)]) if {
	[_, first] := min({[_order[name], name] | some name in phases(held)})
	_turn(held, first) > _turn(workload, phase)
	_holds_up_the_sync(workload)
} else := "is deleted once the sync has succeeded" if {
	_outlasts_the_sync(workload, phase)
	hooks.is_hook(held)
	not phase in _deletion_phases(held)
	_is_deleted_on_success(held)
} else := "is no hook, so it is deleted by then" if {
	phase == "PostDelete"
	not hooks.is_hook(held)
	not _is_kept(held)
}

# The hooks of a deletion are all created at once.
_turn(_, phase) := [_order[phase], 0] if phase in {"PreDelete", "PostDelete"}

_turn(held, phase) := [_order[phase], hooks.wave(held)] if not phase in {"PreDelete", "PostDelete"}

# The next wave waits until this one is healthy, and a CronJob is so at once.
_holds_up_the_sync(workload) if workload.kind in {"DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "Rollout", "StatefulSet"}

_outlasts_the_sync(_, phase) if phase in {"PreDelete", "PostDelete"}

_outlasts_the_sync(workload, _) if {
	not hooks.is_hook(workload)
	not workload.kind in {"Job", "Pod"}
}

_is_deleted_on_success(held) if "HookSucceeded" in hooks.items(held, "argocd.argoproj.io/hook-delete-policy")

_is_deleted_on_success(held) if "hook-succeeded" in hooks.items(held, "helm.sh/hook-delete-policy")

_is_kept(held) if {
	"keep" in hooks.items(held, "helm.sh/resource-policy")
} else if {
	application := text.at(held.document, "application")
	collections.first([option |
		some options in [
			hooks.items(held, "argocd.argoproj.io/sync-options"),
			collections.list(input, ["context", "applications", application, "syncPolicy", "syncOptions"]),
		]
		some option in options
		startswith(option, "Delete=")
	]) == "Delete=false"
}
