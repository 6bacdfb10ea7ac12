package lib.scopecheck.programs.falcosidekick

import data.lib.scopecheck.told

program := {
	"name": "falcosidekick",
	"images": ["falcosecurity/falcosidekick"],
	"complete": true,
	"source": "https://github.com/falcosecurity/falcosidekick",
	"read": ["2.34.1"],
	"files": ["main.go", "config.go", "outputs/policyreport.go"],
}

# Its other outputs reach the API server only through a kubeconfig.
needs := array.concat([{"watch": []}], [object.union(row, {"in": [], "why": "it writes alerts into policy reports"}) |
	told.on(["$POLICYREPORT_ENABLED"], told.at(_config, ["policyreport", "enabled"], false))
	some row in [
		{"verbs": ["get", "create", "update"], "on": ["policyreports.wgpolicyk8s.io", "clusterpolicyreports.wgpolicyk8s.io"]},
		{"verbs": ["get"], "on": ["namespaces"], "optional": true},
	]
])

_config := told.config(told.value(["--config-file", "-c"], ""))
