# METADATA
# title: Two objects claim one name
# description: |
#   It fails when one object is rendered twice: Helm refuses to install that, and kubectl keeps only the last.
#   Hooks of different events may share a name. It warns when two Argo CD Applications hold the object, and when
#   a chart's namespaced mode keeps cluster-scoped names that a second release would claim too.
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
	"level": {true: "failure", false: "warning"}[_application(first) == _application(second)],
	"object": second.id,
	"summary": sprintf("%s is rendered twice", [text.label(second.id)]),
	"notes": [finding.note("effect", "Helm refuses to install it, and under kubectl apply the later one replaces the earlier")],
	"fix": "render it once, or give each its own name",
	"at": {"document": second.index, "path": ["metadata", "name"]},
	"related": [{"document": first.index, "path": ["metadata", "name"]}],
} if {
	some positions in _namesakes
	count(positions) > 1
	[first, second] := collections.first([[k8s.objects[i], k8s.objects[j]] |
		some i in positions
		some j in positions
		i < j
		_coincide(k8s.objects[i], k8s.objects[j])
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

_coincide(left, right) if count(hooks.events(left) & hooks.events(right)) > 0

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
