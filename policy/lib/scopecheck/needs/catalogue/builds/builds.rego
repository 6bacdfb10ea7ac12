# METADATA
# description: Which programs an image holds, be it their maker's build, a mirror of that, or a well-known rebuild.
package lib.scopecheck.needs.catalogue.builds

import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.needs.catalogue.index

# METADATA
# description: The keys of the entries that match an image.
programs_in(image) := {key | some path in paths; some key in index.by_image[path]} | rebuilt if {
	paths := images.path_ends(image) | images.path_ends(_plain(image))
	rebuilt := {key | some name in _rebuilt_names(_plain(image)); some key in index.by_rebuilt_name[name]}
}

_plain(image) := regex.replace(images.repository(image), `(-(amd64|arm64|fips|ubi\d*|iamguarded))+$`, "")

# Rancher puts the first owner's name before the program's, as in "mirrored-sig-storage-csi-attacher".
_rebuilt_names(repository) := {concat("-", array.slice(words, i, count(words))) | some i, _ in words} if {
	words := split(regex.find_all_string_submatch_n(`(?:^|/)rancher/mirrored-([^/]+)$`, repository, 1)[0][1], "-")
} else := {name} if {
	name := regex.find_all_string_submatch_n(_rebuild, repository, 1)[0][1]
} else := set()

_rebuild := `(?:^|/)(?:bitnami(?:legacy|secure)?/|chainguard/|cgr\.dev/[^/]+/|dhi\.io/|dhi-|rancher/hardened-)([^/]+)$`
