# METADATA
# description: The order in which Flux applies the Kustomizations and HelmReleases that the driver followed.
package lib.scopecheck.platform.flux

import data.lib.scopecheck.platform.argo

# METADATA
# description: Those of the cluster, by name.
applied := {name: unit | some name, unit in argo.applications; unit.dependsOn}

# METADATA
# description: A unit and all that must have been applied before it is, be it what it depends on or is deployed by.
prerequisites(name) := graph.reachable(_before, {name})

# METADATA
# description: Whether one unit is applied before another starts. A dependency counts with all that it deploys.
# scope: document
precedes(first, second) if first in prerequisites(second)

precedes(first, second) if {
	some earlier in prerequisites(second)
	some dependency in applied[earlier].dependsOn
	some deployed in graph.reachable(_children, {dependency})
	first in prerequisites(deployed)
}

_before := {name: array.concat(unit.dependsOn, [parent | parent := unit.parent]) | some name, unit in applied}

_children := {name: [child | some child, unit in applied; unit.parent == name] | some name, _ in applied}
