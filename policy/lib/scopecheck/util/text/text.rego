# METADATA
# description: Turns values into words, and compares names.
package lib.scopecheck.util.text

# METADATA
# description: A scalar as text. Null is "", as the API server stores it.
of(value) := value if {
	is_string(value)
} else := "" if {
	value == null
} else := json.marshal(value)

# METADATA
# description: The scalar at a key or path as text, or "".
at(parent, path) := of(object.get(parent, path, "")) if is_object(parent)

else := ""

# METADATA
# description: The first of some texts that is not empty, or "".
first(texts) := texts[0] if {
	texts[0] != ""
} else := given if {
	given := [candidate | some candidate in texts; candidate != ""][0]
} else := ""

# METADATA
# description: A list or set in words, such as "a, b and c".
series(items) := concat(" and ", [concat(", ", array.slice(words, 0, count(words) - 1)), words[count(words) - 1]]) if {
	count(items) > 1
	words := [word | some word in items]
} else := concat("", items)

# METADATA
# description: An object's id in words, such as "Role demo/reader" or "ClusterRole reader".
label(id) := regex.replace(id, `^([^/]*)//?`, "$1 ")

# METADATA
# description: Whether a pattern matches all of a text. Only "*" is special, and matches any text.
matches(pattern, subject) if glob.match(replace(glob.quote_meta(pattern), `\*`, "*"), null, subject)

# METADATA
# description: Whether two different words differ only in case, in one letter, or by two letters swapped.
typo(left, right) if {
	left != right
	abs(count(left) - count(right)) <= 1

	# Numbers tell siblings apart.
	regex.replace(left, `\d`, "") != regex.replace(right, `\d`, "")
	_one_slip(split(lower(left), ""), split(lower(right), ""))
}

# METADATA
# description: The parts of a name.
parts(name) := regex.split(`[-:._]`, name)

_one_slip(left, right) if left == right

_one_slip(left, right) if {
	shared := _common_start(left, right) + _common_start(array.reverse(left), array.reverse(right))
	longest := max([count(left), count(right)])
	longest - shared <= _slip_width(left, right)
	longest > 3
}

_slip_width(left, right) := 2 if sort(left) == sort(right)

else := 1

_common_start(left, right) := min({i | some i, letter in left; right[i] != letter} | {count(left), count(right)})
