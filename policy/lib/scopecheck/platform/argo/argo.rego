# METADATA
# description: The Argo CD Applications that the driver expanded, and how Argo CD reads an object's annotations.
package lib.scopecheck.platform.argo

import data.lib.scopecheck.k8s
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.wiring.hooks

# METADATA
# description: |
#   The cluster's Applications by name, and likewise what Flux and Terraform deploy. Each has kind, namespace, complete,
#   absent (the names of the charts that could not be read), and perhaps document (the index of the object that declares
#   it) and parent. Argo CD's have sources and syncPolicy, and Flux's dependsOn.
applications := collections.table(input, ["context", "applications"])

# METADATA
# description: The name of the Application that deploys an object, or "".
application_of(deployed) := object.get(deployed.document, "application", "")

# METADATA
# description: Whether Argo CD syncs an object.
syncs(deployed) if applications[application_of(deployed)].kind == "Application"

# METADATA
# description: The Application or ApplicationSet that declares an Application.
declarer(name) := k8s.objects[applications[name].document]

# METADATA
# description: The objects under test of one of Argo CD's own kinds.
declared(kind) := [found | some found in k8s.of_kind(kind); found.group == "argoproj.io"; not found.external]

# METADATA
# description: The items of an annotation that holds a comma-separated list.
items(annotated, key) := {trim_space(item) | some item in split(k8s.annotation(annotated, key), ",")} - {""}

# METADATA
# description: The phases in which Argo CD runs an object as a hook. It ignores Helm's hooks beside its own.
hook_phases(hook) := own if {
	own := items(hook, "argocd.argoproj.io/hook")
	count(own) > 0
} else := {_helm_phases[event] | syncs(hook); some event in items(hook, "helm.sh/hook")}

# METADATA
# description: When an object is first applied in a sync, as [phase, wave]. Earlier sorts first.
turn(applied) := [phase, hooks.wave(applied)] if {
	phases := {_phase_order[name] | some name in hook_phases(applied)}
	phase := min(phases | {0 | count(phases) == 0})
}

_helm_phases := {"pre-install": "PreSync", "pre-upgrade": "PreSync", "post-install": "PostSync", "post-upgrade": "PostSync"}

_phase_order := {"PreSync": -1, "Sync": 0, "PostSync": 1, "SyncFail": 1, "PreDelete": 2, "PostDelete": 2}
