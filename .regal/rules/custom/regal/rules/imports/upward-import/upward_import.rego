# METADATA
# description: A package of the library imports one from a row above its own
# schemas:
# - input: schema.regal.ast
package custom.regal.rules.imports["upward-import"]

import data.regal.result

# A catalogue entry and the interpreter of entries import each other's helpers.
_rows := [
	{"util"}, {"k8s"}, {"told"}, {"corrections", "discovery"}, {"rbac"}, {"needs", "programs"},
	{"wiring"}, {"change"}, {"platform"}, {"rules"}, {"report"},
]

report contains result.fail(rego.metadata.chain(), result.location(imported.path)) if {
	not endswith(input.regal.file.name, "_test.rego")
	own := _row(input.package.path)
	some imported in input.imports
	_row(imported.path.value) > own
}

report contains result.fail(rego.metadata.chain(), result.location(input.package)) if {
	not endswith(input.regal.file.name, "_test.rego")
	_folder(input.package.path)
	not _row(input.package.path)
}

_row(path) := index if {
	some index, row in _rows
	_folder(path) in row
}

_folder(path) := path[3].value if [part.value | some part in array.slice(path, 0, 3)] == ["data", "lib", "scopecheck"]
