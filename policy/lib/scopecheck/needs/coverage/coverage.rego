# METADATA
# description: |
#   How much is known of a workload's needs. A reading is a container with its view, the catalogue's entries for it,
#   and the rows that conventions guessed.
package lib.scopecheck.needs.coverage

import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.needs.derived
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.util.text

# METADATA
# description: '"known", "partial" or "unknown", given the needs that were found and the parts that are unknown.'
level(workload, readings, found, parts) := "known" if {
	count(parts) == 0
	some reading in readings
	_is_vouched_for(workload, reading)
} else := "partial" if {
	count(found) > 0
	count(parts) > 0
} else := "partial" if {
	some reading in readings
	_is_vouched_for(workload, reading)
	not reading.view.chores
} else := "unknown"

# METADATA
# description: Clauses for the parts of a workload whose needs are unknown. They include what was not checked.
unknown(workload, readings, unchecked) := union({
	unchecked,
	{clause | some reading in readings; some clause in _unknown_in(workload, reading); clause != _nothing},
	_strangers([text.at(reading.container, "name") | some reading in readings; _unknown_in(workload, reading) == [_nothing]]),
})

# METADATA
# description: A profile as a verdict lists it. Bound says that someone meant its account to have permissions.
summary(profile) := {
	"id": profile.workload.id,
	"needs": profile.coverage,
	"unknown": profile.unknown,
	"bound": count(_own_bindings(profile.workload.account)) > 0,
}

# Every cluster binds a few roles to all accounts.
_own_bindings(account) := array.concat(
	bindings.naming(account),
	[binding | some binding in bindings.reaching(account); not binding.object.external],
)

# A pod of nothing but chores may be there for someone to work in, so a chore vouches for nothing.
_is_vouched_for(workload, reading) if {
	_is_covered(workload, reading.container)
} else if {
	some entry in reading.entries
	some row in entry.rows
	not row.unchecked
} else if {
	reading.view.chores
	workload.facts.needs
}

_unknown_in(workload, reading) := [] if {
	_is_covered(workload, reading.container)
} else := [clause | some entry in entries; some clause in _left_out(entry)] if {
	entries := [entry | some entry in reading.entries; count(entry.rows) + count(entry.unsure) > 0]
	count(entries) > 0
} else := [sprintf("of container %s, only %s is known", [text.at(reading.container, "name"), text.series(topics)])] if {
	topics := {topic | some row in reading.guessed; some key, topic in _topics; row[key]}
	count(topics) > 0
} else := [] if {
	reading.view.chores
	not _is_unread_client(workload, reading.view)
} else := [_nothing]

_nothing := "nothing is known"

_strangers(names) := {sprintf("the programs of containers %s are unknown", [text.series(names)])} if {
	count(names) > 1
} else := {sprintf("the program of container %s is unknown", [name]) | some name in names}

_is_covered(workload, container) if declared.cover(workload, container)

_is_covered(workload, container) if derived.cover(workload, container)

_left_out(entry) := array.concat(
	[sprintf("the catalogue has only some of the needs of %s", [entry.program.name]) | entry.program.complete == false],
	[sprintf("for %s, %s", [entry.program.name, clause]) | some clause in entry.unsure],
)

_topics := {
	"lock": "its leader election",
	"watch": "where it watches",
	"delegates": "how it checks its callers",
	"verbs": "what it scrapes",
}

_is_unread_client(workload, view) if {
	view.command in {"helm", "kubectl", "oc"}
	not workload.facts.needs
}
