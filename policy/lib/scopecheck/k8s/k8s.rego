# METADATA
# description: |
#   The input's objects, each with id, kind, group, name, namespace ("" when cluster-scoped), body,
#   document (its entry in the input), index (among the documents) and external (it is from the cluster).
package lib.scopecheck.k8s

import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.k8s.olm
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: The objects under test, and after them those that OLM makes, which have the index of their origin.
objects := array.concat(
	[_object(document, i, false) | some i, document in input.documents],
	[_object(document, document.within.document, false) | some document in olm.documents],
)

# METADATA
# description: What the target cluster holds already.
cluster := [_object(document, i, true) | some i, document in input.cluster]

# METADATA
# description: The cluster's objects, then those under test.
everything := array.concat(cluster, objects)

# METADATA
# description: Every object by id. Of two with one id the later stands, as when they are applied in turn.
by_id := {key: everything[position] | some key, position in _positions}

# METADATA
# description: The objects of a kind, the cluster's among them.
of_kind(kind) := [everything[position] | some position in _by_kind[kind]]

# METADATA
# description: The kinds of which the cluster's description is the whole truth, so that absence is evidence.
complete_kinds := union({
	{kind | some kind in input.context.completeKinds},
	{kind | some snapshot in _snapshots; some kind in _kinds_of(snapshot, "listed")},
	{held.kind |
		some held in cluster
		label(held, "argocd.argoproj.io/secret-type") == ""
		annotation(held, "scopecheck/origin") == ""
	},
}) - _doubtful_bindings

# METADATA
# description: The kinds of binding that a snapshot under test could not list. Any of them may grant anything.
unlisted_bindings := {kind | some snapshot in _snapshots; not snapshot.external; some kind in _kinds_of(snapshot, "unlisted")} & _bindings

# METADATA
# description: An object's id.
id(kind, namespace, name) := concat("/", [kind, namespace, name])

# METADATA
# description: The value of an object's annotation, or "".
annotation(owner, key) := text.at(owner.body, ["metadata", "annotations", key])

# METADATA
# description: The value of an object's label, or "".
label(owner, key) := text.at(owner.body, ["metadata", "labels", key])

# METADATA
# description: Whether labels meet a label selector. An empty selector selects everything.
selects(selector, labels) if {
	every key, value in collections.table(selector, "matchLabels") {
		text.of(labels[key]) == text.of(value)
	}
	every expression in collections.list(selector, "matchExpressions") {
		_meets(labels, expression.key, expression.operator, collections.list(expression, "values"))
	}
}

_meets(labels, key, "In", values) if labels[key] in values

_meets(labels, key, "NotIn", values) if not object.get(labels, key, null) in values

_meets(labels, key, "Exists", _) if key in object.keys(labels)

_meets(labels, key, "DoesNotExist", _) if not key in object.keys(labels)

# The object in which `scopecheck snapshot` says which kinds it listed.
_snapshots := [held | some held in of_kind("ConfigMap"); annotation(held, "scopecheck/origin") == "snapshot"]

_kinds_of(snapshot, key) := split(text.at(snapshot.body, ["data", key]), " ")

_bindings := {"ClusterRoleBinding", "RoleBinding"}

# One kind of binding does not settle what is granted while the other is known to be lacking.
_doubtful_bindings := {kind |
	some snapshot in _snapshots
	some unlisted in _kinds_of(snapshot, "unlisted")
	unlisted in _bindings
	some kind in _bindings
}

_positions := object.union_n([{entry.id: position} | some position, entry in everything])

_by_kind := collections.group([[entry.kind, position] | some position, entry in everything])

_object(document, index, external) := {
	"id": concat("/", [body.kind, namespace, name]),
	"kind": body.kind,
	"group": group,
	"name": name,
	"namespace": namespace,
	"body": body,
	"document": document,
	"index": index,
	"external": external,
} if {
	body := document.contents
	group := _group(body.apiVersion)
	name := _name(object.get(body, "metadata", {}))
	namespace := _namespace(document, group)
}

_group(api_version) := regex.replace(api_version, `/?[^/]*$`, "")

_name(metadata) := metadata.name if is_string(metadata.name)

else := text.first([text.at(metadata, "name"), text.at(metadata, "generateName")])

_namespace(document, group) := "" if {
	kinds.cluster_scoped_kind(group, document.contents.kind)
} else := written if {
	written := text.of(document.contents.metadata.namespace)
	written != ""
} else := object.get(document, "namespace", settings.namespace)
