package lib.scopecheck.programs.keda_http_scaler

import data.lib.scopecheck.corrections

program := {
	"name": "keda-http-scaler",
	"images": ["kedacore/http-add-on-scaler"],
	"derived": "scaler",
	"complete": true,
	"source": "https://github.com/kedacore/http-add-on",
	"read": ["0.13.0", "0.14.0", "0.15.0"],
	"files": ["scaler", "pkg/k8s"],
}

# It reads only through its cache.
needs := corrections.applied(_derived, [{"verbs": ["get"], "set": {"if": false}}])
