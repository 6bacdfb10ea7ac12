# METADATA
# title: Nothing provides an object that a workload needs
# description: |
#   A pod cannot start without its Secrets, ConfigMaps and their keys, its PriorityClass and its StorageClass, nor a
#   NodePool without its EC2NodeClass. It fails for an absent key, beside a near miss, and where --cluster holds the
#   kind. It warns of an absent Secret or ConfigMap in an Argo CD Application, and of an absent EC2NodeClass.
#   What operators, Jobs and mounted SecretProviderClasses make at run time counts as provided.
# custom:
#   fix: Create the object, correct the name, or mark the reference optional.
#   hosts: [driver, conftest]
#   only_with: [cluster, context.applications, kind.NodePool, kind.Secret, kind.ConfigMap,
#     kind.PriorityClass, kind.StorageClass, kind.SecretProviderClass]
package lib.scopecheck.rules.missing_reference

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.platform.producers
import data.lib.scopecheck.platform.references
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.util.text

group := "platform"

findings contains object.union(_about(users), {
	"level": _level(users[0]),
	"summary": sprintf("%s needs %s, which %s", [text.label(users[0].from), text.label(id), _absence(users[0])]),
	"notes": array.concat(
		[finding.note("near", text.label(other.id)) | some other in _near_misses(users[0])],
		[finding.note("near", sprintf("%s makes it only while a pod mounts that class, and none does", [text.label(class.id)])) |
			some class in producers.unmounted(users[0])
		],
	),
	"fix": "create it, or correct the name",
}) if {
	some id, positions in _by_target
	not k8s.by_id[id]
	users := [references.list[position] | some position in positions]
	_level(users[0])
	not producers.produces(users[0])
}

findings contains object.union(_about(users), {
	"level": "failure",
	"summary": sprintf("%s needs the key %s of %s", [text.label(users[0].from), text.series(lacking), text.label(id)]),
	"notes": [finding.note("has", text.series(keys))],
	"fix": "add the key, or correct its name",
}) if {
	some id, positions in _by_target
	keys := _keys(k8s.by_id[id])

	# An empty one is there to be filled at run time, or was stripped for a snapshot.
	count(keys) > 0
	users := [reference | some position in positions; reference := references.list[position]; count(reference.keys - keys) > 0]
	not producers.produces(users[0])
	lacking := {key | some user in users; some key in user.keys} - keys
	count(lacking) > 0
}

_by_target := collections.group([[reference.id, position] | some position, reference in references.list])

_about(users) := {
	"object": users[0].from,
	"key": concat(" ", [users[0].kind, users[0].name]),
	"workloads": [from | some from in {user.from | some user in users}],
	"at": finding.place(users[0].from, users[0].path),
	"extra": finding.touching({user.from | some user in users}),
}

_keys(holder) := {key | some field in ["data", "stringData", "binaryData"]; some key, _ in holder.body[field]}

_absence(reference) := "may come from a part of the input that was not read" if _unknown(reference)

else := "nothing provides"

_level(reference) := "skipped" if {
	_unknown(reference)
	reference.kind in k8s.complete_kinds
} else := false if {
	_unknown(reference)
} else := "failure" if {
	reference.kind in k8s.complete_kinds
} else := "failure" if {
	_near_misses(reference) != []
} else := "warning" if {
	reference.kind == "EC2NodeClass"
} else := "warning" if {
	reference.namespace != ""
	reference.application != ""
} else := "warning" if {
	producers.unmounted(reference) != []
}

# A chart that was not read takes with it what it would make in its namespace, and perhaps a class.
_unknown(reference) if {
	some name, application in argo.applications
	not application.complete
	true in {name == reference.application, application.namespace == reference.namespace, reference.kind in {"PriorityClass", "StorageClass"}}
}

# A Kustomization may deploy to any namespace.
_unknown(_) if {
	some application in argo.applications
	[application.kind, application.namespace, application.complete] == ["Kustomization", "", false]
}

_unknown(_) if {
	count(argo.applications) == 0
	input.context.partial
}

# An object that nothing uses, and that differs from the wanted one in its namespace or by a slip in its name.
_near_misses(reference) := [other |
	some position in _candidates(reference)
	other := _unused[position]
	_resembles(other, reference)
]

_candidates(reference) := {position | some position in _unused_by_key[reference.kind]} if {
	reference.kind == "EC2NodeClass"
} else := _alike[_absent_by_id[reference.id]] | {position | some position in _unused_by_key[concat("/", [reference.kind, reference.name])]}

_absent := [references.list[collections.first(positions)] | some id, positions in _by_target; not k8s.by_id[id]]

_absent_by_id := {reference.id: position | some position, reference in _absent}

_unused := [other |
	some kind in {reference.kind | some reference in _absent}
	some other in k8s.of_kind(kind)
	not other.external
	not other.id in references.targets
]

_unused_by_key := lookup.index([[key, position] |
	some position, other in _unused
	some key in [other.kind, concat("/", [other.kind, other.name])]
])

_alike := lookup.alike([_place(reference) | some reference in _absent], [_place(other) | some other in _unused])

_place(named) := [concat("/", [named.kind, named.namespace]), named.name]

_resembles(other, reference) if other.name == reference.name

_resembles(other, reference) if {
	other.namespace == reference.namespace
	text.typo(other.name, reference.name)
	regex.replace(other.name, `\d`, "") != regex.replace(reference.name, `\d`, "")
}

_resembles(other, _) if other.kind == "EC2NodeClass"
