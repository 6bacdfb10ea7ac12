# METADATA
# description: Image references and the versions in their tags.
package lib.scopecheck.k8s.images

import data.lib.scopecheck.util.text

# METADATA
# description: A reference without its tag and digest.
repository(image) := regex.replace(image, `(:[^/@]*)?(@.*)?$`, "")

# METADATA
# description: A reference's tag, or "".
tag(image) := trim_prefix(trim_prefix(split(image, "@")[0], repository(image)), ":")

# METADATA
# description: Every end of a repository's path, since a registry or mirror may put anything before it.
path_ends(image) := {concat("/", array.slice(parts, i, count(parts))) |
	parts := split(repository(image), "/")
	some i, _ in parts
}

# METADATA
# description: Whether a pattern, with or without a tag, matches the end of an image's path.
matches(pattern, image) if {
	some path in path_ends(image)
	some spelling in {path, concat(":", [path, tag(image)]), image}
	text.matches(pattern, spelling)
}

# METADATA
# description: The [major, minor, patch] in a tag such as "v1.2.3-alpine". Undefined when it holds no version.
version(name) := [to_number(regex.replace(concat("", ["0", part]), `^0+(\d)`, "$1")) | some part in array.slice(found, 1, 4)] if {
	found := regex.find_all_string_submatch_n(`^(?:[A-Za-z][\w-]*?-)?v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?`, name, 1)[0]
}
