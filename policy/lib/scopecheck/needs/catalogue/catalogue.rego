# METADATA
# description: Matches containers with the entries of lib.scopecheck.programs, and reads an entry for a version.
package lib.scopecheck.needs.catalogue

import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.programs
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   What the catalogue knows of a container: for each entry that matches, its program and the rows that apply.
#   The hint is a version to go by when the image's tag holds none.
read(view, hint) := [{"program": program, "rows": rows} |
	some key in {key | some path in images.path_ends(view.image); some key in _by_image[path]}
	program := programs[key].program
	_runs(program, view.command)
	version := _version(program, view.image, hint)
	rows := [_qualified(row, version) | some row in _rows(key, view); _applies(row, version.number)]
]

_by_image := object.union_n([{image: {key: key}} | some image in programs[key].program.images])

_runs(program, command) if {
	some pattern in program.commands
	text.matches(pattern, command)
}

# An image is often borrowed for a chore, such as copying a file in an init container.
_runs(program, command) if {
	not program.commands
	not command in _chores
}

_chores := {
	"[", "cat", "chmod", "chown", "cp", "curl", "done", "echo", "exit", "fi", "kubectl", "ln",
	"mkdir", "mv", "nc", "rm", "sed", "sleep", "sysctl", "tail", "test", "touch", "true", "wget",
}

_rows(key, view) := rows if {
	told := object.union(view, {"config_maps": containers.config_maps(view.namespace)})
	rows := programs[key].needs with input as told
} else := [{"unchecked": "its catalogue entry could not read how it is configured"}]

_applies(row, version) if {
	object.get(row, "if", true) == true
	version >= images.version(object.get(row, "since", "0.0"))
	not _ended(row, version)
}

_ended(row, version) if version >= images.version(row.before)

# The version to choose rows by. Doubt says why the rows that depend on it, or all of them, are only assumed.
_version(program, image, hint) := version if {
	number := images.version(images.tag(image))
	version := object.union({"number": number}, _doubt(program, number))
} else := {"number": number, "doubt": sprintf("the image names no version, so %s was taken from the chart", [hint])} if {
	number := images.version(hint)
	number != [0, 0, 0]
} else := {"number": images.version(newest), "doubt": sprintf("the image names no version, so %s was taken", [newest])} if {
	newest := _newest(program)
} else := {"number": [0, 0, 0]}

_doubt(program, number) := {"doubt": sprintf("the image is newer than %s, the last version read", [_newest(program)])} if {
	array.slice(number, 0, 2) > array.slice(images.version(_newest(program)), 0, 2)
} else := {"doubt": sprintf("the image is older than %s, the first version read", [program.read[0]]), "all": true} if {
	array.slice(number, 0, 2) < array.slice(images.version(program.read[0]), 0, 2)
} else := {}

_newest(program) := program.read[count(program.read) - 1]

_qualified(row, version) := object.union(row, {"optional": true, "assumed": version.doubt}) if {
	count(object.keys(object.union(row, version)) & {"since", "before", "all"}) > 0
} else := row
