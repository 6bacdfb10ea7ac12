package lib.scopecheck.programs.cert_manager_startupapicheck

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-startupapicheck",
	"images": ["cert-manager-startupapicheck", "cert-manager-ctl"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["1.5.0", "1.15.0", "1.16.0", "1.21.1"],
	"files": ["pkg/util/cmapichecker/cmapichecker.go"],
}

needs := [object.union(row, {"verbs": ["create"], "in": _namespace, "why": "it tries the API with a dry run"}) |
	array.slice(told.words, 0, 2) == ["check", "api"]
	some row in [
		{"on": ["certificates.cert-manager.io"], "before": "1.16.0"},
		{"on": ["certificaterequests.cert-manager.io"], "since": "1.16.0"},
	]
]

_namespace := told.values(["--namespace", "-n"], [told.namespace])
