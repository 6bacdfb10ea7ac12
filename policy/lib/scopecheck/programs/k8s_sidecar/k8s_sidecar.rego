package lib.scopecheck.programs.k8s_sidecar

import data.lib.scopecheck.told

program := {
	"name": "k8s-sidecar",
	"images": ["k8s-sidecar"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kiwigrid/k8s-sidecar",
	"read": ["0.1.63", "1.13.0", "1.29.0", "1.31.0", "2.10.1"],
	"files": ["src/resources.py", "src/sidecar.py"],
}

needs contains object.union(row, {"on": [concat("", [kind, "s"])], "in": [replace(namespace, "ALL", "")], "why": "it copies them into files"}) if {
	some kind in _kinds
	some namespace in told.values(["$NAMESPACE"], [told.namespace])
	some row in _requests(_names(kind, namespace), namespace)
}

_requests(names, namespace) := [{"verbs": ["get"], "names": names, "since": "1.29.0"}] if names != []

else := [{"verbs": ["list"]}] if told.value(["$METHOD"], "") in {"LIST", "SLEEP", told.unknown}

# Given RESOURCE_NAME, it polls even a kind of which it names no object.
else := [{"verbs": ["list"]}] if {
	_named != []
	namespace != "ALL"
}

else := [{"verbs": ["watch"]}, {"verbs": ["list"], "since": "1.31.0"}]

_kinds := {"configmap", "secret"} if told.env.RESOURCE == "both"

else := {"configmap", "secret"} & {object.get(told.env, "RESOURCE", "configmap")}

_named := [name | some name in split(object.get(told.env, "RESOURCE_NAME", ""), ","); name != ""]

# An item is NAME, KIND/NAME or NAMESPACE/KIND/NAME.
_names(kind, namespace) := [name |
	namespace != "ALL"
	some item in _named
	name := regex.replace(item, `.*/`, "")
	item in {name, concat("/", [kind, name]), concat("/", [namespace, kind, name])}
]
