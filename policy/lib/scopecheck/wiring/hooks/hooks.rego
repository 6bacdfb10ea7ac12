# METADATA
# description: Reads the annotations of hooks as the Go code of Helm and Argo CD does.
package lib.scopecheck.wiring.hooks

import data.lib.scopecheck.k8s

# METADATA
# description: The Helm events and Argo CD phases that an object is written for. An ordinary object has only "release".
events(held) := {"release"} if {
	is_in_application(held)
	not is_hook(held)
} else := (helm_events(held) - {"release"}) | items(held, "argocd.argoproj.io/hook") if {
	is_argos(held)
} else := helm_events(held)

# METADATA
# description: The events at which Helm creates an object. An ordinary object has "release", and one with an unknown hook none.
helm_events(held) := {"release"} if {
	not has(held, "helm.sh/hook")
} else := named if {
	named := {replace(lower(item), "test-success", "test") | some item in items(held, "helm.sh/hook")}
	every event in named {
		regex.match(`^((pre|post)-(install|upgrade|rollback|delete)|test)$`, event)
	}
} else := set()

# METADATA
# description: Whether an object is one of a chart's tests.
is_test(held) if "test" in helm_events(held)

# METADATA
# description: Whether Argo CD takes an object for a hook, by its own annotation or by Helm's.
is_hook(held) if {
	is_argos(held)
} else if {
	has(held, "helm.sh/hook")
	k8s.annotation(held, "helm.sh/hook") != "crd-install"
}

# METADATA
# description: Whether an object has Argo CD's own annotation for hooks.
is_argos(held) if has(held, "argocd.argoproj.io/hook")

# METADATA
# description: Whether an Argo CD Application deploys an object.
is_in_application(held) if input.context.applications[held.document.application]

# METADATA
# description: Whether an object has an annotation, even an empty one.
has(held, key) if key in object.keys(held.body.metadata.annotations)

# METADATA
# description: The items of a comma-separated list, empty ones too.
items(held, key) := {trim_space(item) | some item in split(k8s.annotation(held, key), ",")}

# METADATA
# description: An object's wave under Argo CD. Helm's weight stands in, for ordinary objects too.
wave(held) := number(held, ["argocd.argoproj.io/sync-wave", "helm.sh/hook-weight"])

# METADATA
# description: The first of some annotations that strconv.Atoi can read, or 0. It takes a sign and no spaces.
number(held, keys) := array.concat(readable, [0])[0] if {
	readable := [to_number(concat("", [trim_prefix(sign, "+"), digits])) |
		some key in keys
		[_, sign, digits] := regex.find_all_string_submatch_n(`^([+-]?)0*(\d+)$`, k8s.annotation(held, key), 1)[0]
	]
}
