package lib.scopecheck.programs.keda_http_interceptor

import data.lib.scopecheck.corrections
import data.lib.scopecheck.told

program := {
	"name": "keda-http-interceptor",
	"images": ["kedacore/http-add-on-interceptor"],
	"derived": "interceptor",
	"complete": true,
	"source": "https://github.com/kedacore/http-add-on",
	"read": ["0.13.0", "0.14.0", "0.15.0"],
	"files": ["interceptor", "pkg/k8s", "pkg/routing"],
}

needs := corrections.applied(_derived, [
	# It makes its cache without a manager, narrows it to this namespace, and reads only through it.
	{"set": {"in": told.values(["$KEDA_HTTP_WATCH_NAMESPACE"], [])}},
	{"verbs": ["get"], "set": {"if": false}},
	{
		"on": ["httpscaledobjects.http.keda.sh", "interceptorroutes.http.keda.sh", "endpointslices.discovery.k8s.io"],
		"set": {"optional": false, "why": "it routes requests by them"},
	},
])
