# METADATA
# description: |
#   Needs from source code and from reference manifests. The driver reads each program once, into a table in
#   context.derived, and this package decides the table's conditions for each container.
#
#   A table has origin, tests, cases, calls and unresolved. A case holds where all the tests of one of its ways do, which are
#   numbered from 1 and negative where they must fail. Its doubt says what else it depends on, and its rows are its needs.
#   The calls of a table or a case are those whose requests are not known.
package lib.scopecheck.needs.derived

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.needs.credentials
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.derived.answers
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: A workload's derived needs, and sentences for what is not checked. A reading is a container with its view.
read(workload, readings) := {
	"needs": {need | some result in results; some need in result.needs},
	"unchecked": {sentence | some result in results; some sentence in result.unchecked},
} if {
	results := [_result(workload, run) | some run in array.concat(_found(workload, readings), _named(workload, readings))]
}

# METADATA
# description: Whether the program of a container was found and read.
cover(workload, container) if input.context.derived.tables[_match(workload, container).table].origin == "source"

_match(workload, container) := input.context.derived.containers[concat("/", [workload.id, text.at(container, "name")])]

_found(workload, readings) := [{"table": table, "view": view, "tag": text.at(match, "tag"), "found": true} |
	some reading in readings
	match := _match(workload, reading.container)
	table := input.context.derived.tables[match.table]
	view := _started(workload, reading, match)
]

_started(workload, reading, match) := containers.view(workload, object.union(reading.container, {"args": match.args})) if {
	match.args
} else := reading.view

_named(workload, readings) := [{"table": table, "view": _main(workload, readings, named.containers).view, "tag": "", "found": false} |
	some named in declared.evidence(workload)
	table := object.get(input, ["context", "derived", "named", named.key, named.path], _unread(named.key))
]

_unread(key) := {"tests": [], "cases": [], "calls": [], "unresolved": [cause]} if {
	cause := sprintf("its %s is read only by the scopecheck command", [{"source": "source code", "reference": "reference"}[key]])
}

# Of the containers that an entry picks, the program is the first that is neither a known sidecar nor an init container.
_main(workload, readings, picked) := array.flatten([
	[reading | some reading in candidates; count(reading.entries) == 0; reading.container in workload.pod.containers],
	candidates,
	[{"view": containers.view(workload, {})}],
])[0] if {
	candidates := [reading | some reading in readings; reading.container in picked]
}

_result(workload, run) := {"needs": [], "unchecked": [sprintf("it takes its credentials from the file in %s", [key])]} if {
	key := credentials.kubeconfig(run.view)
} else := _judged(workload, run)

_judged(workload, run) := {
	"needs": [need | some need in needs; not need in settled],
	"unchecked": array.flatten([
		run.table.unresolved,
		_unknown_calls(sort(array.concat(table.calls, [call | some case in cases; some call in case.calls]))),
		["with the arguments that it is given, its source makes no request" | count(run.table.cases) > 0; count(cases) == 0],
		[sprintf("whether it needs %s, which the chart grants under another setting", [text.series(left_open)]) | count(left_open) > 0],
	]),
} if {
	table := run.table
	sheet := answers.sheet(table) with input as run.view
	cases := [object.union(case, {"doubt": _doubt(case, sheet)}) | some case in table.cases]
	needs := [need |
		some case in cases
		some row in case.rows
		some request in _requests(row, _places(row, table.origin, sheet, workload.namespace))
		_applies(row, request, workload)
		not _is_byproduct(row, table.origin)
		need := object.union(request, _about(row, case.doubt, run))
	]
	reach := _reach(needs)
	settled := {need | some need in needs; need.doubt != ""; _is_switched(need, workload.account, reach)}
	left_open := {requests.spelling(need.group, need.resource) | some need in settled}
}

_unknown_calls(calls) := [sprintf("its source, at %s, and %d more that `scopecheck derive` lists", [calls[0], count(calls) - 1])] if {
	count(calls) > 2
} else := [concat(" ", ["its source, at", call]) | some call in calls]

# Undefined for a case that does not hold.
_doubt(case, sheet) := case.doubt if {
	some way in case.ways
	every clause in way { clause in sheet.hold }
} else := "setting" if {
	some way in case.ways
	every clause in way { not clause in sheet.fail }
}

_places(row, origin, sheet, namespace) := sheet.namespaces[row.told] if {
	row.told
} else := [namespace] if {
	row["in"] == "<own>"
} else := [name | not kinds.cluster_scoped(row.group, row.resource); some name in sheet.watched] if {
	# A reference is written for the whole cluster.
	[origin, row["in"]] == ["reference", ""]
	count(sheet.watched) > 0
} else := [row["in"]]

_requests(row, places) := [requests.url({verb | some verb in row.verbs}, row.url)] if {
	row.url
} else := [requests.resource({verb | some verb in row.verbs}, row.group, row.resource, row.name, place) | some place in places]

_applies(row, _, _) if text.at(row, "role") in {"", "marked"}

# Where no namespace at all allows the request, that is the finding.
_applies(row, request, workload) if {
	row.role == "widening"
	count(rbac.denied_verbs(workload.account, request)) > 0
	count(rbac.denied_verbs(workload.account, object.union(request, {"namespace": told.unknown}))) == 0
}

_applies(row, request, workload) if {
	row.role == "granted"
	roles := {true: "clusterroles", false: "roles"}[row["in"] == ""]
	count(rbac.denied_verbs(workload.account, requests.resource({"escalate"}, _rbac, roles, told.unknown, request.namespace))) > 0
}

# A rule or marker with several groups pairs each with every resource, and no program asks for services.apps.
_is_byproduct(row, origin) if {
	true in {origin != "source", text.at(row, "role") == "marked"}
	not startswith(row.resource, "*")
	resources := builtin.resources[row.group]
	not resources[split(row.resource, "/")[0]]
	not split(row.resource, "/")[0] in _only_authorized
}

# The server asks the authorizer about these, and does not serve them.
_only_authorized := {"groups", "signers", "uids", "userextras", "users"}

_rbac := "rbac.authorization.k8s.io"

_about(row, doubt, run) := {
	"optional": true in {row.optional, doubt != "", run.tag != "", [origin, run.found] == ["marker", true]},
	"reason": concat("", array.flatten([
		[row.reason, object.get(_clauses, origin, _clauses[doubt])],
		[", for an object of any namespace that it watches" | row.role == "widening"],
		[sprintf(" (assumed: the tag %s runs the source here)", [run.tag]) | run.tag != ""],
	])),
	"origin": origin,
	"call": row.call,
	"doubt": object.get({"reference": "setting"}, origin, doubt),
} if {
	origin := told.pick([run.table.origin, text.at(row, "role")] == ["source", "marked"], "marker", run.table.origin)
}

# What follows the reason, by origin or else by doubt.
_clauses := {
	"reference": " grants it",
	"marker": "",
	"": "",
	"data": "",
	"setting": ", under a setting that could not be decided",
	"cluster": ", if the cluster serves some API",
}

_is_switched(need, account, reach) if {
	granted := {verb |
		some verbs in _switched_for(account)
		some resource in [need.resource, "*"]
		some verb in verbs[concat("/", [need.group, resource])]
	}
	denied := rbac.denied_verbs(account, need)
	count(denied) > 0
	true in {"*" in granted, count(denied - granted) == 0}
	not _is_in_use(need, account, reach)
}

# A template that renders roles, and none of them for the account, says nothing of its program.
_switched_for(account) := [verbs |
	own := {binding.role | some binding in bindings.reaching(account)}
	some template, verbs in input.context.derived.switched
	roles := {role.id | some kind in ["Role", "ClusterRole"]; some role in k8s.of_kind(kind); endswith(role.document.path, template)}
	true in {count(roles) == 0, count(roles & own) > 0}
]

# A verb that depends only on the objects, for a resource that the chart grants anyway, was forgotten.
_is_in_use(need, account, reach) if {
	need.doubt == "data"
	reads := {"verbs": {"get", "list"}, "name": "", "namespace": replace(need.namespace, told.unknown, reach)}
	count(rbac.denied_verbs(account, object.union(need, reads))) < 2
}

# Where a program's objects lie: in all namespaces if it watches there, and else in some.
_reach(needs) := "" if {
	some need in needs
	[need.namespace, need.optional, "watch" in need.verbs] == ["", false, true]
	not kinds.cluster_scoped(need.group, need.resource)
} else := told.unknown
