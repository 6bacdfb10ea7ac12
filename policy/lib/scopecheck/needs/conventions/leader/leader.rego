# METADATA
# description: A switch such as --leader-elect takes a lock. Any type will do, if the account has all of it.
package lib.scopecheck.needs.conventions.leader

import data.lib.scopecheck.needs.rows as shapes
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections

# METADATA
# description: The lock's row, for a container's options. A Lease comes first, since every current library takes one.
rows(workload, options) := [shapes.best(candidates, workload)] if {
	switch := _option(options, `^(enabled?)?leaderelect(ion)?(enabled?)?$`)
	lower(switch.value) in {"true", "1"}
	not _option(options, `^leaderelect(ion)?kubeconfig$`)
	candidates := [{"lock": lock, "name": name, "in": [namespace], "why": sprintf("%s makes it elect a leader", [switch.spelt])} |
		some namespace in _given(options, `^leaderelect(ion)?(resource|lock|lease)?namespace$`, [workload.namespace, "kube-system"])
		some lock in _given(options, `^leaderelect(ion)?(resourcelock|locktype)$`, ["leases", "configmaps", "endpoints"])
		some name in _given(options, `^leaderelect(ion)?(id|(resource|lock|lease)name)$`, [told.unknown])
	]
} else := []

_option(options, pattern) := collections.first([option |
	some name, option in options
	regex.match(pattern, name)
	option.value != ""
])

_given(options, pattern, fallback) := [option.value] if {
	option := _option(options, pattern)
} else := fallback
