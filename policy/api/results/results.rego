# METADATA
# description: The library's verdict as conftest's results, with the metadata that the driver gives.
package scopecheck.results

import data.lib.scopecheck.report
import data.lib.scopecheck.util.text
import data.scopecheck.host

# METADATA
# description: What conftest denies.
failures := _at({"failure", "invalid"}) | {{"msg": problem, "rule": "invalid-input", "level": "invalid"} | some problem in host.problems}

# METADATA
# description: What conftest warns of.
warnings := _at({"warning", "skipped"}) if _tell_of_unknown_needs

_verdict := verdict if {
	count(host.release.documents) > 0
	verdict := report.verdict with input as host.release
}

_at(levels) := {_result(found) | some found in _verdict.findings; found.level in levels}

_result(found) := object.union_n([
	object.get(found, "extra", {}),
	{key: value | some key in ["msg", "rule", "level", "object", "permission", "fix"]; value := found[key]; value != ""},
	{"_loc": {"file": path} | path := host.release.documents[found.at.document].path; path != "-"},
])

# Most releases hold a workload that never calls the API server. That is worth a line, but no warning.
default _tell_of_unknown_needs := true

_tell_of_unknown_needs if {
	lines := [concat(" ", [heading, text.series(labels)]) |
		some [degree, heading] in _headings
		labels := [text.label(workload.id) | some workload in _verdict.workloads; workload.needs == degree]
		count(labels) > 0
	]
	count(lines) > 0

	# regal ignore:print-or-trace-call
	print(concat("; ", lines))
}

_headings := [["unknown", "not checked, since no needs are known:"], ["partial", "partly checked, since only some needs are known:"]]
