# METADATA
# description: Matches containers with the entries of lib.scopecheck.programs, and reads an entry for a version.
package lib.scopecheck.needs.catalogue

import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.needs.catalogue.builds
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.needs.credentials
import data.lib.scopecheck.programs
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   What the catalogue knows of a container: for each entry that matches, its program, the rows that apply, and
#   unsure (clauses for what the rows depend on and the input does not show).
#   The hint is a version to go by when the image's tag holds none.
read(view, hint) := [_entry(key, view, _version(programs[key].program, view.image, hint)) |
	some key in builds.programs_in(view.image)
	_runs(programs[key].program, view)
]

_entry(key, view, version) := {
	"program": programs[key].program,
	"rows": credentials.rows_of_pod(view, [_qualified(_hedged(row, view, others), version) | some row in rows]),
	"unsure": array.concat(
		["its arguments are not all in the input" | view.open],
		[_unsure_of(key, view, version) | _reads(key, view, version, view.unresolved, view.hidden_env)],
	),
} if {
	rows := _rows(key, view, version)
	others := _otherwise(key, view, version, view.unresolved, view.hidden_env)
}

_runs(program, view) if {
	view.command != told.unknown
	some pattern in program.commands
	text.matches(pattern, view.command)
}

# An image is often borrowed for a chore, such as copying a file in an init container.
_runs(program, view) if {
	not program.commands
	not view.chores
	view.command != told.unknown
}

_rows(key, view, version) := [row | some row in rows; _applies(row, version.number)] if {
	surrounded := object.union(view, {
		"config_maps": containers.config_maps(view.namespace),
		"objects": containers.objects(view.namespace, object.get(programs[key].program, "reads", [])),
	})
	rows := programs[key].needs with input as surrounded
} else := [{"unchecked": "its catalogue entry could not read how it is configured"}]

# An entry does not say which keys it reads. It reads them if other rows come of it when they differ, or are not set.
_reads(key, view, version, keys, hidden) if {
	count(_otherwise(key, view, version, keys, hidden)) > 0
} else if {
	count(keys) > 0
	flags := object.remove(view.flags, {trim_prefix(one, "--") | some one in keys})
	env := object.remove(view.env, {trim_prefix(one, "$") | some one in keys})
	unset := object.union(object.remove(view, {"flags", "env"}), {"flags": flags, "env": env})
	_rows(key, unset, version) != _rows(key, view, version)
}

# The other rows that come of the unknown values being empty, or switched on.
_otherwise(key, view, version, keys, hidden) := {rows |
	true in {hidden, count(keys) > 0}
	some value in ["", "true"]
	rows := _rows(key, _supposing(view, keys, hidden, value), version)
	rows != _rows(key, view, version)
}

_supposing(view, keys, hidden, value) := object.union_n([
	view,
	told.pick(hidden, {"hidden_value": value}, {}),
	{
		"env": {name: replace(given, told.unknown, value) | some name, given in view.env; concat("", ["$", name]) in keys},
		"flags": {name: [replace(item, told.unknown, value) | some item in given] |
			some name, given in view.flags
			concat("", ["--", name]) in keys
		},
	},
])

# Each key that is named costs three readings of the entry.
_unsure_of(key, view, version) := sprintf("the value of %s is not in the input", [text.series(keys)]) if {
	count(view.unresolved) <= 6
	keys := {one | some one in view.unresolved; _reads(key, view, version, {one}, false)}
	count(keys) > 0
} else := "it reads variables whose values are not in the input"

# A request that is made under one guess and not under another only warns.
_hedged(row, view, others) := object.union(row, {"optional": true, "assumed": "it is given no other arguments"}) if {
	view.open
} else := object.union(row, {"optional": true, "assumed": "a value that is not in the input leaves this on"}) if {
	some rows in others
	not _request(row) in {_request(other) | some other in rows}
} else := row

_request(row) := object.filter(row, {"watch", "verbs", "on", "lock", "delegates", "urls"})

_applies(row, version) if {
	object.get(row, "if", true) == true
	version >= images.version(object.get(row, "since", "0.0"))
	not _ended(row, version)
}

_ended(row, version) if version >= images.version(row.before)

# The version to choose rows by. Doubt says why the rows that depend on it, or all of them, are only assumed.
_version(program, image, hint) := version if {
	number := _released(images.tag(image))
	version := object.union({"number": number}, _doubt(program, number))
} else := {"number": number, "doubt": sprintf("the image names no version, so %s was taken from the chart", [hint])} if {
	number := _released(hint)
} else := {"number": images.version(newest), "doubt": sprintf("the image names no version, so %s was taken", [newest])} if {
	newest := _newest(program)
} else := {"number": [0, 0, 0]}

# Charts carry 0.0.0 until their release process fills it in.
_released(tag) := number if {
	number := images.version(tag)
	number != [0, 0, 0]
}

_doubt(program, number) := {"doubt": sprintf("the image is newer than %s, the last version read", [_newest(program)])} if {
	array.slice(number, 0, 2) > array.slice(images.version(_newest(program)), 0, 2)
} else := {"doubt": sprintf("the image is older than %s, the first version read", [program.read[0]]), "all": true} if {
	array.slice(number, 0, 2) < array.slice(images.version(program.read[0]), 0, 2)
} else := {}

_newest(program) := program.read[count(program.read) - 1]

_qualified(row, version) := object.union(row, {"optional": true, "assumed": version.doubt}) if {
	count(object.keys(object.union(row, version)) & {"since", "before", "all"}) > 0
} else := row
