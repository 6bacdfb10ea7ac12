# METADATA
# description: Reads an annotation as the Go code of Helm and Argo CD does.
package lib.scopecheck.wiring.hooks.annotations

import data.lib.scopecheck.k8s

# METADATA
# description: Whether an object has an annotation, even an empty one.
has(held, key) if key in object.keys(held.body.metadata.annotations)

# METADATA
# description: The items of a comma-separated list, empty ones too.
items(held, key) := {trim_space(item) | some item in split(k8s.annotation(held, key), ",")}

# METADATA
# description: The first of some annotations that strconv.Atoi can read, or 0. It takes a sign and no spaces.
number(held, keys) := array.concat(numbers, [0])[0] if {
	numbers := [to_number(concat("", [trim_prefix(sign, "+"), digits])) |
		some key in keys
		[_, sign, digits] := regex.find_all_string_submatch_n(`^([+-]?)0*(\d+)$`, k8s.annotation(held, key), 1)[0]
	]
}
