# METADATA
# description: |
#   Finds the names that may resemble a name without comparing each with each. Names are filed under keys that
#   two alike names must share, and only those under a shared key are worth comparing.
package lib.scopecheck.util.lookup

import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   Groups [key, position] pairs, and keeps the first few positions of each key. What hundreds of names share
#   says little of any one, and to try them all would take quadratic time.
index(pairs) := {key: array.slice([position | some position in positions], 0, _few) |
	some key, positions in collections.group(pairs)
}

# METADATA
# description: |
#   For each wanted [scope, name], the positions of the offered ones in its scope that are worth comparing with it:
#   at least those one slip away, with the same last two parts, or of which one begins or ends the other.
alike(wanted, offered) := [{position | some position, other in offered; other[0] == scope} | some [scope, _] in wanted] if {
	min([count(wanted), count(offered)]) <= _few
} else := [{position | some key in _sought(name); some position in filed[concat("/", [scope, key])]} | some [scope, name] in wanted] if {
	filed := index([[concat("/", [scope, key]), position] | some position, [scope, name] in offered; some key in _filed(name)])
}

_few := 16

_filed(name) := _keys(name, "whole", "part")

_sought(name) := _keys(name, "part", "whole")

# The whole of one name meets a part of the other, so the two sides swap those words.
_keys(name, as_whole, as_part) := union({
	_slips(lower(name)),
	{concat(" ", array.concat(["tail"], array.slice(parts, count(parts) - 2, count(parts))))},
	{concat(" ", array.concat([as_whole], parts))},
	{concat(" ", array.concat([as_part], array.slice(parts, 0, i + 1))) | some i, _ in parts},
	{concat(" ", [as_part, parts[count(parts) - 1]])},
}) if {
	parts := text.parts(name)
}

# Two words that are one slip apart become equal when at most one letter is taken from each.
_slips(word) := {concat("", [substring(word, 0, i), substring(word, i + 1, -1)]) | some i in numbers.range(0, count(word))}
