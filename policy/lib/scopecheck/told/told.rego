# METADATA
# description: |
#   What one container is told: its flags, environment and mounted files. The input is that
#   container's view. A key is a flag ("--namespace", "-n") or a variable ("$WATCH_NAMESPACE");
#   of a list of keys, the first that is set wins. Every function is defined for every input.
package lib.scopecheck.told

# METADATA
# description: Stands for text that is only known at run time, such as a key of a Secret.
unknown := "<unknown>"

# METADATA
# description: The namespace of the container's pod.
namespace := input.namespace

# METADATA
# description: The base name of the program that the container starts, or "" for the image's own entry point.
command := input.command

# METADATA
# description: The arguments that are no flags, such as a subcommand. A flag's separate value is among them.
words := input.words

# METADATA
# description: The flags, by name without dashes, each with its values in order. A bare flag has the value "true".
flags := input.flags

# METADATA
# description: The environment variables, by name.
env := input.env

# METADATA
# description: |
#   The files mounted from the release's ConfigMaps and Secrets: path, text, and data where the
#   text parses. Only the driver gathers them.
files := input.files

# METADATA
# description: The data of the ConfigMaps in the pod's namespace, by name, for a program that reads one through the API.
config_maps := input.config_maps

# METADATA
# description: The objects in the pod's namespace whose kinds the entry names under "reads", by kind and name.
objects := input.objects

# METADATA
# description: Whether any of the keys is set.
has(keys) := count(_given(keys)) > 0

# METADATA
# description: The last value of the first key that is set.
value(keys, fallback) := given[count(given) - 1] if {
	given := _given(keys)
	count(given) > 0
} else := fallback

# METADATA
# description: Every value of the first key that is set, split at commas and white space, without empty ones.
values(keys, fallback) := items if {
	items := [item | some text in _given(keys); some item in regex.split(`[,\s]+`, text); item != ""]
	count(items) > 0
} else := fallback

# METADATA
# description: A switch, in any of Go's spellings. An unknown value counts as off.
on(keys, fallback) := false if {
	some key in keys
	flags[concat("", ["no-", trim_left(key, "-")])]
} else := fallback if {
	value(keys, "") == ""
} else := _switched_on(keys)

# METADATA
# description: One switch in a list such as --feature-gates=A=true,B=false.
gate(keys, name, fallback) := lower(states[count(states) - 1]) in {"", "=true", "=t", "=1"} if {
	states := [trim_prefix(item, name) | some item in values(keys, []); split(item, "=")[0] == name]
	count(states) > 0
} else := fallback

# METADATA
# description: The mounted file at a path, or {} where there is none.
file(path) := found[0] if {
	found := [mounted | some mounted in files; mounted.path == path]
	count(found) > 0
} else := {}

# METADATA
# description: The parsed content of the mounted file at a path, or {}.
config(path) := object.get(file(path), "data", {})

# METADATA
# description: The mounted files in a folder and below it.
files_under(folder) := [mounted |
	some mounted in files
	startswith(mounted.path, concat("", [trim_right(folder, "/"), "/"]))
]

# METADATA
# description: The value at a path of keys in parsed config. The fallback stands for an absent or null one.
at(parsed, path, fallback) := found if {
	is_object(parsed)
	found := object.get(parsed, path, null)
	found != null
} else := fallback

# METADATA
# description: One of two values, for a cell of a table.
pick(condition, then, otherwise) := then if condition == true

else := otherwise

# METADATA
# description: Whether two conditions hold, for the `if` of a row.
both(first, second) := [first, second] == [true, true]

_given(keys) := found[0] if {
	found := [given | some key in keys; given := _lookup(key)]
	count(found) > 0
} else := [hidden] if {
	input.hidden_env
	hidden := object.get(input, "hidden_value", unknown) # The catalogue tries values, to learn whether they matter.
	hidden != ""
	some key in keys
	startswith(key, "$")
} else := []

_lookup(key) := [env[trim_prefix(key, "$")]] if startswith(key, "$")

_lookup(key) := flags[trim_left(key, "-")] if startswith(key, "-")

_switched_on(keys) if lower(value(keys, "")) in {"true", "t", "1", "yes", "on"}

# In "--verbose serve", the word after a switch is not its value.
else if {
	value(keys, "") in words
	not lower(value(keys, "")) in {"false", "f", "0", unknown}
}

else := false
