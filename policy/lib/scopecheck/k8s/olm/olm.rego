# METADATA
# description: The Deployments, accounts, roles and bindings that OLM makes of a ClusterServiceVersion.
package lib.scopecheck.k8s.olm

import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   Their documents, each with within: the index of the ClusterServiceVersion, and the path in it to what the
#   object is made of. A version that a newer one replaces makes none.
documents := [document |
	some document in object.union_n([{_key(made): made} | some made in _made])
	not _key(document) in _written
]

# METADATA
# description: The indexes of the ClusterServiceVersions of which a Deployment gave way to another's of the same name.
displaced := {index |
	some index, holder in _versions
	some name in _deployment_names(holder)
	some standing in documents
	_key(standing) == concat("/", ["Deployment", _namespace(holder), name])
	standing.within.document != index
}

_made := [object.union(object.remove(holder, {"facts", "contents"}), {
	"namespace": _namespace(holder),
	"contents": contents,
	"within": {"document": index, "path": array.concat(["spec", "install", "spec"], path)},
}) |
	some index, holder in _versions
	not _is_replaced(holder)
	some [path, contents] in array.concat(_deployments(holder.contents), _grants(holder.contents, _namespace(holder)))
]

_versions := {index: holder |
	some index, holder in input.documents
	holder.contents.kind == "ClusterServiceVersion"
	startswith(holder.contents.apiVersion, "operators.coreos.com/")

	# On a cluster, the real objects stand beside it.
	not holder.contents.status.phase
}

_is_replaced(holder) if {
	some other in _versions
	_namespace(other) == _namespace(holder)
	count(_deployment_names(other) & _deployment_names(holder)) > 0
	semver.compare(_number(other), _number(holder)) > 0
}

_deployment_names(holder) := {entry.name | some entry in holder.contents.spec.install.spec.deployments}

_number(holder) := written if {
	written := holder.contents.spec.version
	semver.is_valid(written)
} else := "0.0.0"

_written := {_key(document) | some document in input.documents}

_key(document) := concat("/", [document.contents.kind, _namespace(document), text.at(document.contents, ["metadata", "name"])])

# The SDK writes "placeholder" where OLM puts the namespace.
_namespace(document) := written if {
	written := text.at(document.contents, ["metadata", "namespace"])
	not written in {"", "placeholder"}
} else := object.get(document, "namespace", settings.namespace)

_deployments(version) := [[["deployments", i], {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": entry.spec}] |
	some i, entry in version.spec.install.spec.deployments
	metadata := {"name": entry.name, "labels": collections.table(entry, "label")}
]

_grants(version, namespace) := [[[field, i], contents] |
	some field in ["permissions", "clusterPermissions"]
	some i, entry in version.spec.install.spec[field]
	name := sprintf("%s-%s-%d", [version.metadata.name, lower(field), i])
	some contents in _rbac(entry, name, namespace, _scope(version, field))
]

# Where the operator may watch every namespace, OLM grants its permissions in all of them.
_scope(_, "clusterPermissions") := "Cluster"

_scope(version, "permissions") := "Cluster" if {
	{"type": "AllNamespaces", "supported": true} in version.spec.installModes
} else := ""

_rbac(entry, name, namespace, scope) := [
	{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": entry.serviceAccountName}},
	{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": role, "metadata": {"name": name}, "rules": collections.list(entry, "rules")},
	{
		"apiVersion": "rbac.authorization.k8s.io/v1",
		"kind": concat("", [role, "Binding"]),
		"metadata": {"name": name},
		"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": role, "name": name},
		"subjects": [{"kind": "ServiceAccount", "name": entry.serviceAccountName, "namespace": namespace}],
	},
] if {
	role := concat("", [scope, "Role"])
}
