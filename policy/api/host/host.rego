# METADATA
# description: Makes the library's input from conftest's, which is the list of documents that --combine gives and the --data files.
package scopecheck.host

import data.lib.scopecheck.util.collections
import data.scopecheck.host.settings

# METADATA
# description: The library's input. The driver puts its own in this place when it runs a user's rules.
release := {
	"documents": [{"path": document.path, "contents": body} | some document in _documents; some body in _objects(document.contents)],
	"cluster": [{"path": "", "contents": body} | some body in _objects({"kind": "List", "items": _cluster})],
	"settings": settings.given,
	"context": {},
}

# METADATA
# description: Why the input cannot be judged, as sentences.
problems := {"scopecheck needs to see all objects at once: pass --combine to conftest"} if {
	not _combined
} else := {"scopecheck found no Kubernetes object in the input"} if {
	count(release.documents) + count(_incomplete) == 0
} else := _incomplete | _settings_problems

_combined if {
	is_array(input)
	every document in input {
		{"path", "contents"} - object.keys(document) == set()
	}
}

_documents := [document | _combined; some document in input]

# `kubectl get -o yaml` writes a List, whose items land here when the file is passed with --data.
_cluster := [item | data.kind == "List"; some item in data.items]

_objects(contents) := [body | some body in _members(contents); is_string(body.kind); is_string(body.apiVersion)]

# The API server sends the items of a typed list, such as a RoleList, without their type.
_members(contents) := contents if {
	is_array(contents)
} else := [object.union(implied, item) | some item in collections.list(contents, "items")] if {
	endswith(contents.kind, "List")
	"items" in object.keys(contents)
	kind := trim_suffix(contents.kind, "List")
	implied := {key: value | kind != ""; some key, value in {"kind": kind, "apiVersion": contents.apiVersion}}
} else := [contents]

# Charts and values files lie among manifests, and have no metadata.
_incomplete contains sprintf("%s: an object has no %s", [document.path, key]) if {
	some document in _documents
	some body in _members(document.contents)
	body.metadata
	count(object.keys(body) & {"kind", "apiVersion"}) > 0
	some key in ["kind", "apiVersion"]
	type_name(object.get(body, key, null)) != "string"
}

_settings_problems contains concat(": ", ["the settings in --data are invalid", fault.error]) if {
	count(settings.given) > 0
	some fault in json.match_schema(settings.given, settings.schema)[1]
}
