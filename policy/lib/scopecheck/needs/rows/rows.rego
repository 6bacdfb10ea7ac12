# METADATA
# description: Turns the rows of a catalogue entry or a convention into needs. Each shape of row is written here once.
package lib.scopecheck.needs.rows

import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told

# METADATA
# description: The needs that a row stands for, for a pod in a namespace.
needs(row, namespace, origin) := [object.union(request, about) |
	some part in _parts(row)
	about := {"optional": object.get(part, "optional", false) == true, "reason": _reason(part), "origin": origin}
	some request in _requests(part, namespace)
]

# METADATA
# description: The needs of all the rows of one origin, for a workload or just its account and namespace.
needed(source, workload) := {need |
	some row in source.rows
	some need in needs(chosen(row, workload), workload.namespace, source.origin)
}

# METADATA
# description: Of rows that would each do, the first that a workload is granted whole, or else the first.
best(candidates, workload) := granted[0] if {
	count(candidates) > 1
	not _is_granted(candidates[0], workload)
	granted := [row | some row in candidates; _is_granted(row, workload)]
} else := candidates[0]

# METADATA
# description: A row, or the variant under its "or" or its "instead" that a workload is granted.
chosen(row, workload) := best(array.concat([row], variants), workload) if {
	row.or
	variants := [object.union(row, {"on": [resource]}) | some resource in row.or]
} else := best([row, object.union(object.filter(row, ["why", "optional"]), row.instead)], workload) if {
	row.instead
} else := row

_is_granted(row, workload) if {
	every need in needs(row, workload.namespace, "convention") {
		rbac.denied_verbs(workload.account, need) == set()
	}
}

_locks := {
	"leases": ["leases.coordination.k8s.io"],
	"configmaps": ["configmaps"],
	"endpoints": ["endpoints"],
	"configmapsleases": ["configmaps", "leases.coordination.k8s.io"],
	"endpointsleases": ["endpoints", "leases.coordination.k8s.io"],
}

_reason(part) := sprintf("%s (assumed: %s)", [part.why, part.assumed]) if part.assumed

else := part.why

_parts(row) := [object.union({"why": "it asks for it"}, part) |
	some key in (object.keys(row) & {"watch", "verbs", "urls", "lock", "events", "delegates"})
	some part in _shape(key, row)
]

_shape("verbs", row) := [row] if row.on

_shape("urls", row) := [object.union({"verbs": ["get"]}, row)]

_shape("watch", row) := [object.union(row, {"verbs": ["list", "watch"], "on": row.watch})]

_shape("lock", row) := [
	object.union(lock, {"verbs": ["get", "update"]}),
	object.union(lock, {"verbs": ["create"], "names": [""]}),
] if {
	resources := object.get(_locks, row.lock, _locks.leases)
	lock := object.union({"why": "it elects a leader", "name": told.unknown, "on": resources}, row)
}

_shape("events", row) := [object.union_n([
	{"why": "it records events"},
	row,
	{"verbs": ["create", "patch"], "on": [requests.spelling(row.events, "events")], "optional": true},
])]

_shape("delegates", row) := array.concat(
	[object.union(delegation, {
		"verbs": ["create"],
		"on": ["tokenreviews.authentication.k8s.io", "subjectaccessreviews.authorization.k8s.io"],
	})],
	[object.union(delegation, {
		"verbs": ["get"],
		"on": ["configmaps"],
		"name": "extension-apiserver-authentication",
		"in": ["kube-system"],
	}) |
		row.delegates == "apiserver"
	],
) if {
	delegation := object.union({"why": "it has the API server authenticate and authorize its callers"}, row)
}

_requests(part, _) := [requests.url({verb | some verb in part.verbs}, path) | some path in part.urls] if part.urls

_requests(part, namespace) := [requests.resource(verbs, group, resource, name, place) |
	verbs := {verb | some verb in part.verbs}
	some spelling in part.on
	[group, resource] := _parsed(spelling)
	some name in _names(part)
	some place in _places(part, namespace)
] if {
	not part.urls
}

_parsed(spelling) := [found[2], concat("", [found[1], found[3]])] if {
	found := regex.find_all_string_submatch_n(`^([^./]*)\.?([^/]*)(.*)$`, spelling, 1)[0]
}

_names(part) := part.names if count(part.names) > 0

else := [object.get(part, "name", "")]

_places(part, namespace) := [""] if count(part["in"]) == 0

else := object.get(part, "in", [namespace])
