# METADATA
# description: The user's settings, whichever host passed them.
package lib.scopecheck.util.settings

import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The namespace of an object that names none.
namespace := text.first([text.at(input, ["settings", "namespace"]), "default"])

# METADATA
# description: The list under a key of the settings, or [].
list(key) := collections.list(input, ["settings", key])

# METADATA
# description: The object under a key of the settings, or {}.
table(key) := collections.table(input, ["settings", key])

# METADATA
# description: Whether a pattern of the settings picks an object, by its name, as Kind/name, or by its id.
picks(pattern, id) if {
	some spelling in spellings(id)
	text.matches(pattern, spelling)
}

# METADATA
# description: The ways in which the settings may write an id.
spellings(id) := {id, regex.replace(id, `/[^/]*/`, "/"), regex.replace(id, `^[^/]*/[^/]*/`, "")}
