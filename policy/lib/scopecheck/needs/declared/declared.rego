# METADATA
# description: Needs in the annotation's format, from the workload, the settings, or the facts that Go gathered.
package lib.scopecheck.needs.declared

import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: The needs that a workload declares, or that the settings or its scripts give it.
needs(workload) := [need |
	some origin, entries in _entries(workload)
	some entry in entries
	not _exempt(workload, entry)
	some part in _bounded(entry)
	some need in expand(part, workload.namespace, origin)
	not _never_asked(workload.account, entry, need)
]

# METADATA
# description: Sentences for the calls in a workload's scripts whose requests are not known, and for needs that are too large.
unresolved(workload) := {sentence | some sentence in collections.list(workload.facts, "unresolved")} | {sentence |
	some entries in _entries(workload)
	some entry in entries
	_size(entry) > _most_requests
	sentence := sprintf("a need stands for %d requests, so each of its words was tried in only one; split it", [_size(entry)])
}

# METADATA
# description: The sources and references that the settings name for a workload, each with the containers that it may be for.
evidence(workload) := [{"key": key, "path": entry[key], "containers": picked} |
	some entry in _settings_for(workload)
	some key in ["source", "reference"]
	picked := [container | some container in workload.containers; _runs_image({"containers": [container]}, object.get(entry, "image", "*"))]
]

# METADATA
# description: What a workload must never be allowed. Without a place, that holds in every namespace.
never(workload) := [need |
	some entry in array.concat(annotated(workload, "scopecheck/never"), _configured(workload, "never"))
	some need in expand(entry, told.unknown, "annotation")
]

# METADATA
# description: Whether the workload's needs are declared, be it as none.
exist(workload) if {
	some container in workload.containers
	cover(workload, container)
}

# METADATA
# description: Whether what is declared speaks for a container. An entry of the settings that picks an image speaks for no other.
cover(workload, container) if {
	count(annotations(workload, "scopecheck/needs")) > 0
} else if {
	complete(workload)
} else if {
	some entry in _settings_for(workload)
	count(object.keys(entry) & {"permissions", "source"}) > 0
	_runs_image({"containers": [container]}, object.get(entry, "image", "*"))
}

# METADATA
# description: Each entry of the settings' needs, with what it picks and whether that is any of some workloads.
selections(workloads) := [{
	"index": index,
	"picks": text.series([sprintf("%s %s", [key, entry[key]]) | some key in ["workload", "image"]]),
	"matched": _picks_any(entry, workloads),
} |
	some index, entry in settings.list("needs")
]

# METADATA
# description: Whether the workload's needs are declared to be all that it has.
complete(workload) if "true" in {text.of(value) | some value in annotations(workload, "scopecheck/needs-complete")}

else if {
	some entry in _settings_for(workload)
	entry.complete == true
}

# METADATA
# description: What the workload is declared to be, such as node-monitor.
shapes(workload) := annotations(workload, "scopecheck/shape") | {entry.shape | some entry in _settings_for(workload)}

# METADATA
# description: The values of an annotation on a workload and on its pod template.
annotations(workload, key) := {holder.metadata.annotations[key] | some holder in [workload.object.body, workload.template]}

# METADATA
# description: The entries that an annotation lists, in YAML or JSON.
annotated(workload, key) := [entry | some value in annotations(workload, key); some entry in parsed(value)]

# METADATA
# description: The list in an annotation's value. Undefined when it holds anything else.
parsed(value) := entries if {
	is_string(value)
	yaml.is_valid(value)
	entries := yaml.unmarshal(value)
	is_array(entries)
}

# METADATA
# description: The needs that one entry stands for. The namespace is the default place.
expand(entry, namespace, origin) := [object.union(request, {
	"optional": object.get(entry, "optional", false) == true,
	"reason": text.first([text.at(entry, "reason"), _default_reasons[origin]]),
	"origin": origin,
}) |
	some request in _requests(entry, namespace)
]

_entries(workload) := {
	"annotation": annotated(workload, "scopecheck/needs"),
	"settings": _configured(workload, "permissions"),
	"script": collections.list(workload.facts, "needs"),
}

_most_requests := 20000

_lists(entry) := {key: entry[key] |
	some key in ["apiGroups", "resources", "resourceNames", "namespaces"]
	count(collections.list(entry, key)) > 1
}

_size(entry) := product([count(words) | some words in _lists(entry)])

# Past the limit, each list is gone through once, beside the first word of the others.
_bounded(entry) := [entry] if {
	_size(entry) <= _most_requests
} else := [object.union_n([entry, firsts, {key: words}]) |
	firsts := {other: [list[0]] | some other, list in _lists(entry)}
	some key, words in _lists(entry)
]

# A script's need may have a stand-in, as escalate is for holding what a role grants.
_exempt(workload, entry) if {
	some request in _requests(entry.unlessAllowed, workload.namespace)
	rbac.decision(workload.account, request) != "denied"
}

# A script's need may follow on another request, as the wait of `kubectl delete` does on its get.
_never_asked(account, entry, need) if {
	rbac.decision(account, object.union(need, {"verbs": {entry.whenAllowed}})) != "allowed"
}

_default_reasons := {
	"annotation": "its scopecheck/needs annotation says so",
	"settings": "the settings say so",
	"script": "its script does",
}

_requests(entry, _) := [requests.url(_verbs(entry), path) | some path in entry.nonResourceURLs] if {
	count(entry.nonResourceURLs) > 0
}

_requests(entry, namespace) := [requests.resource(_verbs(entry), text.of(group), resource, text.of(name), text.of(place)) |
	some group in entry.apiGroups
	some resource in entry.resources
	some name in _names(entry)
	some place in _places(entry, namespace)
] if {
	count(collections.list(entry, "nonResourceURLs")) == 0
}

_verbs(entry) := {text.of(verb) | some verb in entry.verbs}

_names(entry) := entry.resourceNames if {
	count(entry.resourceNames) > 0
} else := [told.unknown] if {
	entry.anyName == true
} else := [""]

_places(entry, namespace) := entry.namespaces if count(entry.namespaces) > 0

else := [object.get({"cluster": "", "any": told.unknown}, text.at(entry, "scope"), namespace)]

_configured(workload, key) := [entry | some matched in _settings_for(workload); some entry in matched[key]]

_settings_for(workload) := [entry | some entry in settings.list("needs"); _picks(entry, workload)]

_picks(entry, workload) if {
	settings.picks(object.get(entry, "workload", "*"), workload.id)
	_runs_image(workload, object.get(entry, "image", "*"))
}

_runs_image(_, "*")

_runs_image(workload, pattern) if {
	some container in workload.containers
	images.matches(pattern, text.at(container, "image"))
}

_picks_any(entry, workloads) if {
	some workload in workloads
	_picks(entry, workload)
} else := false
