# METADATA
# description: |
#   Every workload's needs, from all sources. A need is a request (see lib.scopecheck.rbac.requests) with
#   optional, reason and origin.
package lib.scopecheck.needs

import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.catalogue
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.needs.conventions
import data.lib.scopecheck.needs.conventions.applying
import data.lib.scopecheck.needs.coverage
import data.lib.scopecheck.needs.credentials
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.derived
import data.lib.scopecheck.needs.monitor
import data.lib.scopecheck.needs.rows
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   For each workload: workload, needs (a set), programs (the catalogue's entries that it runs),
#   monitor (it is declared or catalogued as a node monitor), unchecked (sentences), known (anything is known of its
#   needs), coverage ("known", "partial" or "unknown") and unknown (clauses that say which part is).
profiles := [_profile(workload) | some workload in workloads.list]

_profile(workload) := {
	"workload": workload,
	"needs": found,
	"programs": programs,
	"monitor": is_named_monitor,
	"unchecked": unchecked,
	"known": ((count(found) + count(programs)) + count([true | declared.exist(workload)])) > 0,
	"coverage": coverage.level(workload, readings, found, unknown),
	"unknown": unknown,
} if {
	catalogued := [_catalogued(workload, container) | some container in workload.containers]
	programs := [entry.program | some reading in catalogued; some entry in reading.entries; count(entry.rows) > 0]
	strangers := [reading.view | some reading in catalogued; _is_stranger(reading)]
	is_named_monitor := "node-monitor" in (declared.shapes(workload) | {program.shape | some program in programs})
	readings := [object.union(reading, {"guessed": _guessed(workload, reading, programs)}) | some reading in catalogued]
	sources := array.flatten([
		[{"origin": entry.program.name, "rows": entry.rows} | some reading in readings; some entry in reading.entries],
		[{"origin": "convention", "rows": reading.guessed} | some reading in readings],
		[{"origin": "convention", "rows": applying.rows(workload)}],
		[{"origin": "node monitor", "rows": [monitor.row(workload)]} | _is_monitor(workload, programs, strangers)],
	])
	read := derived.read(workload, catalogued)
	runner := object.filter(workload, {"account", "namespace"})
	found := union({{need | some need in declared.needs(workload)}, read.needs} | {rows.needed(source, runner) | some source in sources})
	unchecked := ({row.unchecked | some source in sources; some row in source.rows} | declared.unresolved(workload)) | read.unchecked
	unknown := coverage.unknown(workload, readings, unchecked)
}

_catalogued(workload, container) := {"container": container, "view": view, "entries": catalogue.read(view, _version_hint(workload))} if {
	view := containers.view(workload, container)
}

_is_stranger(reading) if count(reading.entries) == 0

_guessed(workload, reading, programs) := conventions.rows(workload, reading.view, programs) if _is_stranger(reading)

else := []

_version_hint(workload) := text.first([
	text.at(workload.template, ["metadata", "labels", "app.kubernetes.io/version"]),
	text.at(workload.object.body, ["metadata", "labels", "app.kubernetes.io/version"]),
	text.at(input, ["context", "appVersion"]),
])

# The shape is a guess, so it gives way to what the catalogue or the pod's own flags say.
_is_monitor(workload, programs, strangers) if {
	"node-monitor" in declared.shapes(workload)
} else if {
	count(strangers) > 0
	monitor.shaped(workload)
	count([program | some program in programs; not program.sidecar]) == 0
	not conventions.told_where_to_watch(strangers)
	count([view | some view in strangers; credentials.kubeconfig(view)]) == 0
}
