# METADATA
# description: Answers the tests of a derived table. The input is a container's view, as for lib.scopecheck.told.
package lib.scopecheck.needs.derived.answers

import data.lib.scopecheck.told

# METADATA
# description: |
#   What a container makes of a table: the clauses that hold and those that fail (one that cannot be decided does
#   neither), the namespaces of each source that a row names, and those that the container is told to watch.
sheet(table) := {
	"hold": hold,
	"fail": {(0 - clause) | some clause in hold},
	"namespaces": {source: _namespaces(source) | some source in {row.told | some case in table.cases; some row in case.rows}},
	"watched": _watched,
} if {
	hold := {clause | some i, test in table.tests; clause := (i + 1) * {true: 1, false: -1}[answer(test)]}
}

# METADATA
# description: The answer to one test. Undefined where the input does not hold what decides it.
# scope: document
answer(test) := _about_values(test, _in_file(test)) if test.file

answer(test) := _about_pod(test.keys[0], test) if not test.file

_about_pod(key, test) := _about_arguments(test, _arguments[key])

_about_pod("gates", test) := _about_gate(test)

_about_pod("namespace", test) := _about_values(test, [told.namespace])

_about_pod(key, test) := _about_flag(test, _given(test)) if regex.match(`^[-$]`, key)

# told knows the spellings of a switch, such as --no-color, and that a word after one is not its value.
_about_flag(test, given) := told.on(test.keys, test.check == "off") == (test.check == "on") if {
	test.check in {"on", "off"}
	not told.unknown in given
} else := _about_values(test, given)

# A flag's separate value is among the words, so that no argument is missed.
_arguments := {
	"words": told.words,
	"arguments": array.concat(told.words, [concat("", [dashes, name]) | some name, _ in told.flags; some dashes in ["-", "--"]]),
}

_about_arguments(test, arguments) := (count(told.words) + flags) > to_number(test.text) if {
	test.check == "exceeds"
	flags := count([name | test.keys == ["arguments"]; some name, _ in told.flags])
} else if {
	some argument in arguments
	_compared(test.check, argument, test.text)
} else := false if {
	not told.unknown in arguments
}

_about_gate(test) := _compared(test.check, states[count(states) - 1], "") if {
	states := [state | some [name, state] in _gates; name == test.text]
	count(states) > 0
} else := false

_gates := [split(item, "=") |
	some values in array.concat([[value] | some value in told.env], [values | some values in told.flags])
	some item in _items(values)
]

# The values of a source, or none where it is not set. Undefined where that is not known.
_given(source) := _in_file(source) if {
	source.file
} else := given if {
	given := [values | some key in source.keys; values := _lookup(key)][0]
} else := [] if {
	not _may_be_hidden(source.keys)
}

_lookup(key) := [told.env[trim_prefix(key, "$")]] if startswith(key, "$")

_lookup(key) := told.flags[trim_left(key, "-")] if startswith(key, "-")

_may_be_hidden(keys) if told.has(keys)

_may_be_hidden(keys) if {
	input.open
	startswith(keys[0], "-")
}

# Many programs take a flag from a variable of its name too.
_may_be_hidden(keys) if {
	startswith(keys[0], "--")
	spelling := upper(regex.replace(trim_left(keys[0], "-"), `[-.]`, "_"))
	some name, _ in told.env
	name != "POD_NAMESPACE"
	endswith(concat("", ["_", name]), concat("", ["_", spelling]))
}

_in_file(source) := _texts(_keys[_path(source.file)], lower(source.keys[0]))

_path(file) := told.value(split(file, " "), "") if regex.match(`^[-$]`, file)

else := file

# Decoders differ on the case of keys, so it is ignored.
_keys := object.union_n([{file.path: _flattened(file.data)} | some file in told.files; is_object(file.data)])

_flattened(document) := object.union_n([{lower(concat(".", path)): value} |
	walk(document, [path, value])
	value != null
	every key in path { is_string(key) }
])

_texts(keys, key) := [] if {
	not key in object.keys(keys)
} else := [sprintf("%v", [item]) | some item in keys[key]] if {
	is_array(keys[key])
} else := [sprintf("%v", [keys[key]])]

_about_values(test, given) := count(given) > 0 if {
	test.check == "set"
} else := false if {
	count(given) == 0
} else := concat("", given) != "" if {
	test.check == "given"
} else := _about_known(test, given) if {
	not contains(concat("", given), told.unknown)
}

_about_known(test, given) := test.text in _items(given) if {
	test.check == "lists"
} else := count(_items(given)) > to_number(test.text) if {
	test.check == "exceeds"
} else := _compared(test.check, given[count(given) - 1], test.text)

_items(given) := [item | some value in given; some item in regex.find_n(`[^,\s]+`, value, -1)]

_compared(check, value, text) := {
	"equals": lower(value) == lower(text),
	"lists": value == text,
	"contains": contains(value, text),
	"starts": startswith(value, text),
	"zero": regex.match(`^0+[a-z]*$`, value),
	"on": lower(value) in {"true", "t", "1", "yes", "on"},
	"off": lower(value) in {"false", "f", "0", "no", "off"},
}[check]

_namespaces(source) := items if {
	items := _items(_given(source))
	count(items) > 0
} else := [told.unknown]

_watched := [name |
	some key, values in object.union({name: [value] | some name, value in told.env}, told.flags)
	regex.match(`(?i)^(namespaces?$|.*watch.*namespaces?$|namespaces?[-_]?to[-_]?watch$)`, key)
	key != "NAMESPACE"
	some name in _items(values)
	not name in {"false", "true", "*", "all"}
]
