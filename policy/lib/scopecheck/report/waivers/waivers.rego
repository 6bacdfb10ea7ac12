# METADATA
# description: Waivers, from the settings or from the annotation scopecheck/waivers of the object that a finding is about.
package lib.scopecheck.report.waivers

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.format
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: Every sound waiver, with an id in words, the place that holds it, and whether it has expired.
list := [object.union(source, {"expired": _expired(source.entry)}) |
	some source in _sources
	count(_problems(source.entry, source.holder)) == 0
]

# METADATA
# description: What is wrong with the waivers, each with the id of the object that holds it, or "" for the settings.
problems := {{"holder": source.holder, "text": concat(" ", [source.id, problem])} |
	some source in _sources
	some problem in _problems(source.entry, source.holder)
} | {{"holder": holder.id, "text": sprintf("%s: annotation scopecheck/waivers is not a list", [text.label(holder.id)])} |
	some holder in _holders
	not declared.parsed(holder.body.metadata.annotations["scopecheck/waivers"])
}

# METADATA
# description: The waivers that match a finding, expired ones too.
matching(found) := [waiver |
	count(list) > 0
	ids := array.concat([found.object], found.workloads)
	some position in {position | some id in ids; some key in _keys(id); some position in _by_key[concat(" ", [found.rule, key])]}
	waiver := list[position]
	every key, wanted in collections.table(waiver.entry, "when") {
		_is_set_to(input.context.values[key], wanted)
	}
	some id in ids
	waiver.holder in {"", id}
	settings.picks(object.get(waiver.entry, "object", "*"), id)
	_covers_all(collections.table(waiver.entry, "permission"), found)
]

# A waiver is filed under the object that holds it or that it spells out. Those with a pattern are all under "*".
_by_key := collections.group([[concat(" ", [text.of(waiver.entry.rule), _key(waiver)]), position] | some position, waiver in list])

_key(waiver) := waiver.holder if {
	waiver.holder != ""
} else := pattern if {
	pattern := text.of(waiver.entry.object)
	not contains(pattern, "*")
} else := "*"

_keys(id) := settings.spellings(id) | {"*"}

_holders := [holder | some holder in k8s.objects; holder.body.metadata.annotations["scopecheck/waivers"]]

_sources := array.concat(
	[{"id": sprintf("waiver %d of the settings", [i + 1]), "holder": "", "index": i, "entry": entry} |
		some i, entry in settings.list("waivers")
	],
	[{"id": sprintf("waiver %d of %s", [i + 1, text.label(holder.id)]), "holder": holder.id, "index": i, "entry": entry} |
		some holder in _holders
		some i, entry in declared.parsed(holder.body.metadata.annotations["scopecheck/waivers"])
	],
)

_is_set_to(value, "*") if not value in {null, false, "", [], {}}

_is_set_to(value, wanted) if text.of(value) == text.of(wanted)

_is_set_to(value, wanted) if {
	is_object(wanted)
	object.subset(value, wanted)
}

_covers_all(waived, _) if count(waived) == 0

_covers_all(waived, found) if {
	every permission in object.get(found, ["extra", "permissions"], [found.permission]) {
		every key, value in waived {
			_covers(key, value, permission)
		}
	}
}

_covers("verbs", value, permission) if count([verb | some verb in permission.verbs; not verb in value]) == 0

_covers(key, value, permission) if {
	key != "verbs"
	text.of(value) == text.at(permission, key)
}

# A waiver holds through the whole of its last day, in UTC.
_expired(entry) if time.now_ns() >= time.add_date(_last_day(entry), 0, 0, 1)

else := false

_last_day(entry) := time.parse_ns("2006-01-02", substring(entry.expires, 0, 10))

_problems(entry, holder) := {"is not a mapping"} if not is_object(entry)

else := union({
	format.unknown_keys(entry, {"rule", "object", "permission", "when", "reason", "expires"}),
	{"has when, which only the settings take; put the annotation under an if" | entry.when; holder != ""},
	format.unknown_keys(collections.table(entry, "permission"), _permission_keys),
	{sprintf("has no %s", [key]) | some key in ["rule", "reason"]; trim_space(text.at(entry, key)) == ""},
	{"must have a mapping as permission" | not is_object(entry.permission)},
	{"must have a date such as 2030-12-31 as expires" | entry.expires; not _last_day(entry)},
})

_permission_keys := {"verbs", "apiGroup", "resource", "name", "namespace", "nonResourceURL"}
