package lib.scopecheck.programs.keda_http_operator

import data.lib.scopecheck.corrections
import data.lib.scopecheck.told

program := {
	"name": "keda-http-operator",
	"images": ["kedacore/http-add-on-operator"],
	"derived": "operator",
	"complete": true,
	"source": "https://github.com/kedacore/http-add-on",
	"read": ["0.13.0", "0.14.0", "0.15.0"],
	"files": ["operator"],
}

needs := corrections.applied(_derived, [
	# The cache is narrowed through a map, which derive does not follow.
	{"on": array.concat(_kinds, [concat("/", [kind, "status"]) | some kind in _kinds]), "set": {"in": _watched}},
	# Without these no HTTPScaledObject scales.
	{"on": ["scaledobjects.keda.sh"], "verbs": ["create"], "set": {"optional": false, "why": "it makes one for each HTTPScaledObject"}},
	{"on": ["httpscaledobjects.http.keda.sh"], "verbs": ["update"], "set": {"optional": false, "why": "it puts its finalizer on them"}},
])

_kinds := ["httpscaledobjects.http.keda.sh", "interceptorroutes.http.keda.sh", "scaledobjects.keda.sh"]

_watched := told.values(["$KEDA_HTTP_OPERATOR_WATCH_NAMESPACE"], [])
