package lib.scopecheck.programs.policy_reporter

import data.lib.scopecheck.told

program := {
	"name": "policy-reporter",
	"images": ["kyverno/policy-reporter"],
	"complete": false,
	"source": "https://github.com/kyverno/policy-reporter",
	"read": ["3.9.0"],
	"files": ["cmd/run.go", "pkg/config", "pkg/kubernetes", "pkg/targetconfig"],
}

needs := [object.union({"in": []}, row) | not "send" in told.words; some row in [
	{"verbs": ["get", "list", "watch"], "on": ["policyreports.wgpolicyk8s.io"], "or": ["reports.openreports.io"], "why": "it shows their results"},
	{"watch": ["targetconfigs.policyreporter.kyverno.io"], "if": told.at(_config, ["crd", "targetConfig"], false), "why": "they say where results go"},
	{
		"lock": "leases", "name": told.value(["--lease-name"], told.unknown), "in": told.values(["$POD_NAMESPACE"], [told.namespace]),
		"if": told.at(_config, ["leaderElection", "enabled"], false),
	},
]]

_config := told.config(told.value(["--config", "-c"], ""))
