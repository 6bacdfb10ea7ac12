package lib.scopecheck.programs.kyverno_init

import data.lib.scopecheck.told

program := {
	"name": "kyverno-init",
	"images": ["kyverno/kyvernopre"],
	"complete": true,
	"source": "https://github.com/kyverno/kyverno",
	"read": ["1.10.0", "1.15.0", "1.19.0"],
	"files": ["cmd/kyverno-init/main.go"],
}

needs := [
	{"lock": "leases", "name": "kyvernopre", "in": _home},
	{
		"verbs": ["get"], "on": ["leases.coordination.k8s.io"], "name": "kyvernopre-lock", "in": _home, "optional": true,
		"why": "it looks whether another replica has cleaned up",
	},
	{
		"verbs": ["list", "delete"], "on": ["policyreports.wgpolicyk8s.io", "clusterpolicyreports.wgpolicyk8s.io"], "in": [],
		"since": "1.15.0", "if": told.on(["--openreportsEnabled"], false), "optional": true, "why": "it removes the reports of the older API",
	},
]

_home := told.values(["$KYVERNO_NAMESPACE"], ["kyverno"])
