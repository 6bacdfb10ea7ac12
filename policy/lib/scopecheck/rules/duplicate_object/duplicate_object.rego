# METADATA
# title: Two objects claim one name
# description: |
#   It fails when one object is rendered twice: Helm refuses to install that, and kubectl keeps only the last.
#   Hooks of different events may share a name, and so may definitions in crds/ folders. It warns when a setting
#   adds a template's copy of such a definition, when two Argo CD Applications hold the object, and when a
#   chart's namespaced mode keeps cluster-scoped names that a second release would claim too.
# custom:
#   fix: Render the object once, or put the release's name or namespace into its name.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.duplicate_object

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring.hooks

group := "wiring"

findings contains {
	"level": _level(first, second),
	"object": second.id,
	"summary": sprintf("%s is rendered twice", [text.label(second.id)]),
	"notes": [finding.note("effect", _effect(first, second))],
	"fix": "render it once, or give each its own name",
	"cause": _cause(first, second),
	"at": {"document": second.index, "path": ["metadata", "name"]},
	"related": [{"document": first.index, "path": ["metadata", "name"]}],
} if {
	some positions in _namesakes
	count(positions) > 1
	copies := [k8s.objects[position] | some position in positions]
	[first, second] := collections.first([[earlier, later] |
		some i, earlier in array.slice(copies, 0, _most_compared)
		some later in array.slice(copies, i + 1, count(copies))
		_coincide(earlier, later)
	])
}

findings contains {
	"level": "warning",
	"object": claimed[0].id,
	"summary": sprintf("%s would be claimed by every release of the chart, although this one is confined to its namespace", [
		text.series({text.label(shared.id) | some shared in claimed}),
	]),
	"fix": "put the release's name or namespace into those names, or leave the objects out in this mode",
	"key": "releases",
	"extra": finding.touching({shared.id | some shared in claimed}),
} if {
	_is_namespaced_mode
	claimed := [shared |
		some shared in k8s.objects
		shared.kind in {"ClusterRole", "ClusterRoleBinding"}
		not _is_personal(shared.name)
	]
}

_namesakes := collections.group([[concat("/", [held.group, held.id]), position] |
	some position, held in k8s.objects
	held.body.metadata.name
])

_application(held) := object.get(held.document, "application", "")

_most_compared := 16

# Helm skips a definition from crds/ that is there already.
_coincide(left, right) if {
	count(hooks.events(left) & hooks.events(right)) > 0
	_count_in_crds([left, right]) < 2
}

_count_in_crds(copies) := count([copy |
	some copy in copies
	copy.kind == "CustomResourceDefinition"
	_is_from_chart(copy)
	folders := split(regex.replace(copy.document.path, `^.*\bcharts/[^/]+/`, ""), "/")
	"crds" in folders
	not "templates" in folders
])

_is_from_chart(_) if input.context.appVersion

_is_from_chart(copy) if _application(copy) != ""

# A switch that renders the definitions as templates goes with --skip-crds.
_level(first, second) := "warning" if {
	_application(first) != _application(second)
} else := "warning" if {
	_count_in_crds([first, second]) == 1
	input.previous
	count([name | some name in _definitions_before; name == second.name]) < 2
} else := "failure"

_definitions_before := [document.contents.metadata.name | some document in _documents(input.previous, "CustomResourceDefinition")]

_effect(first, second) := "Helm installs the copy in crds/ first and then refuses the template's, unless it is given --skip-crds" if {
	_count_in_crds([first, second]) == 1
} else := sprintf("%s and %s each claim it, and undo or refuse what the other applies", [_application(first), _application(second)]) if {
	not "" in {_application(first), _application(second)}
	_application(first) != _application(second)
} else := "Helm refuses to install it, and under kubectl apply the later one replaces the earlier"

# Definitions are copied by the folder.
_cause(first, second) := concat(" ", [regex.replace(copy.document.path, `[^/]*$`, "") | some copy in [first, second]]) if {
	second.kind == "CustomResourceDefinition"
} else := concat(" ", ["both of", _application(first), _application(second)]) if {
	first.document.path == second.document.path
	_application(first) != _application(second)
} else := concat(" ", ["two of", second.id])

# The setting under test turned a ClusterRoleBinding into a RoleBinding.
_is_namespaced_mode if {
	count(_documents(input, "ClusterRoleBinding")) < count(_documents(input.previous, "ClusterRoleBinding"))
	count(_documents(input, "RoleBinding")) > count(_documents(input.previous, "RoleBinding"))
}

_documents(release, kind) := [document | some document in release.documents; document.contents.kind == kind]

_is_personal(name) if {
	some own in array.concat([settings.namespace], collections.list(input, ["context", "ownNames"]))
	contains(name, own)
}
