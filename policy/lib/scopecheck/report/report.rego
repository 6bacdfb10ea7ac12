# METADATA
# description: Runs every rule, and applies the settings to what they find. Each host's entry reads the verdict.
package lib.scopecheck.report

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.coverage
import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.monitor
import data.lib.scopecheck.report.excuses
import data.lib.scopecheck.report.notices
import data.lib.scopecheck.report.waivers
import data.lib.scopecheck.rules
import data.lib.scopecheck.util.settings

# METADATA
# description: The findings, the rules that ran, which workloads have known needs, and the waivers.
verdict := {
	"findings": findings,
	"rules": {_id(name) | some name in _enabled},
	"workloads": [coverage.summary(profile) | some profile in needs.profiles],
	"evidence": {"shown": monitor.shown, "wanted": monitor.wanted},
	"needsEntries": declared.selections(workloads.list),
	"waivers": [object.union(waiver, {"rule": waiver.entry.rule, "at": finding.place(waiver.holder, [])}) |
		some waiver in waivers.list
	],
}

# METADATA
# description: Every finding, at its level (failure, warning, exception, left, skipped or invalid) and with its message.
findings := [object.union(found, {"msg": _message(found)}) |
	some raw in array.concat(_raised, [notice | some notice in notices.findings])
	found := _waived(excuses.applied(_leveled(_attributed(_completed(raw)))))
]

# METADATA
# description: A summary and labelled lines as one text.
message(summary, lines) := concat(". ", array.concat([summary], [concat(": ", [heading, line.text]) |
	some line in lines
	line.text != ""
	heading := concat("", [upper(substring(line.label, 0, 1)), substring(line.label, 1, -1)])
]))

_raised := [object.union(found, {"rule": _id(name)}) | some name in _enabled; some found in rules[name].findings]

_enabled := {name |
	rules[name].group
	not _switched_off(name)
}

_id(name) := replace(name, "_", "-")

_switched_off(name) if settings.table("levels")[_id(name)] == "ignore"

_switched_off(name) if settings.table("groups")[rules[name].group] == false

_completed(raw) := object.union_n([
	{"notes": [], "fix": "", "key": "", "workloads": [], "causes": [cause | cause := raw.cause]},
	places,
	raw,
	{"related": array.concat(places.related, object.get(raw, "related", []))},
]) if {
	places := _places(finding.place(raw.object, []), object.get(raw, "at", {}))
}

_places(own, at) := {"at": own, "related": []} if {
	count(at) == 0
} else := {"related": [own | own.document != object.get(at, "document", -1)]}

# A finding in an Argo CD Application names it, and the values that no cluster Secret supplied.
_attributed(found) := object.union(found, {"notes": array.concat(found.notes, notes), "extra": extra}) if {
	name := k8s.by_id[found.object].document.application
	assumed := input.context.applications[name].assumed
	notes := array.concat(
		[finding.note("application", concat(" on ", array.concat([name], [input.context.cluster | input.context.clusters > 1])))],
		[finding.note("assumed", concat(", ", assumed)) | count(assumed) > 0],
	)
	extra := object.union_n(array.concat(
		[{"application": name, "cluster": input.context.cluster}],
		[{"assumed": assumed} | count(assumed) > 0],
	))
} else := found

_leveled(found) := object.union(found, {"level": level}) if {
	found.level in {"failure", "warning"}
	level := settings.table("levels")[found.rule]
	level in {"failure", "warning"}
} else := found

_waived(found) := object.union(found, _waiver_effect(found, matched)) if {
	found.level in {"failure", "warning"}
	matched := waivers.matching(found)
	count(matched) > 0
} else := found

_waiver_effect(found, matched) := {
	"level": "exception",
	"notes": array.concat(found.notes, [finding.note("waived", valid[0].entry.reason)]),
	"waivers": {waiver.id | some waiver in matched},
} if {
	valid := [waiver | some waiver in matched; not waiver.expired]
} else := {
	"notes": array.concat(found.notes, [finding.note("waiver", concat(" ", ["expired on", matched[0].entry.expires]))]),
	"waivers": {waiver.id | some waiver in matched},
}

_message(found) := replace(concat(". ", array.concat([found.summary], sentences)), "?. ", "? ") if {
	sentences := [sprintf("%s%s: %s", [upper(substring(line.label, 0, 1)), substring(line.label, 1, -1), line.text]) |
		some line in array.concat(found.notes, [finding.note("fix", found.fix)])
		line.text != ""
	]
}
