# METADATA
# description: Helpers for lists and objects that input may leave out or set to null.
package lib.scopecheck.util.collections

# METADATA
# description: The list at a key or path, or [].
list(parent, path) := found if {
	found := object.get(parent, path, [])
	is_array(found)
} else := []

# METADATA
# description: The object at a key or path, or {}.
table(parent, path) := found if {
	found := object.get(parent, path, {})
	is_object(found)
} else := {}

# METADATA
# description: |
#   Groups a list of [key, number] pairs: each key gives its numbers, in order when iterated.
#   It takes linear time, where a partial rule or a nested comprehension takes quadratic.
group(pairs) := object.union_n([{key: {number: number}} | some [key, number] in pairs])

# METADATA
# description: The first item of a list, or the least of a set. Undefined when there is none.
first(items) := [item | some item in items][0]
