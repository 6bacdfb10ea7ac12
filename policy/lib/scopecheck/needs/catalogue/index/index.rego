# METADATA
# description: |
#   The keys of the catalogue's entries, by what their images are called. It reads every entry, so Gatekeeper, which
#   evaluates afresh for each review, is given its values in its place.
package lib.scopecheck.needs.catalogue.index

import data.lib.scopecheck.programs

# METADATA
# description: By the end of an image's path.
by_image := _listed([{image: {key: key}} | some image in programs[key].program.images])

# METADATA
# description: By a rebuilder's name. It has one folder for all, so "calico/node" becomes "calico-node". Its "node" is another program.
by_rebuilt_name := _listed([{replace(name, "/", "-"): {key: key}} |
	program := programs[key].program
	some names in [[program.name], program.images, object.get(program, "rebuilds", [])]
	some name in names
])

_listed(parts) := {name: [key | some key in keys] | some name, keys in object.union_n(parts)}
