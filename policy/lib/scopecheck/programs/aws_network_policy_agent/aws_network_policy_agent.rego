package lib.scopecheck.programs.aws_network_policy_agent

import data.lib.scopecheck.told

program := {
	"name": "aws-network-policy-agent",
	"images": ["aws-network-policy-agent"],
	"complete": true,
	"source": "https://github.com/aws/aws-network-policy-agent",
	"read": ["1.1.0", "1.2.0", "1.3.0", "1.4.1"],
	"files": ["main.go", "controllers"],
}

needs := [
	{"watch": []},
	{"watch": ["policyendpoints.networking.k8s.aws"], "in": [], "if": _enforces, "why": "--enable-network-policy enforces them"},
	{"watch": ["clusterpolicyendpoints.networking.k8s.aws"], "in": [], "since": "1.3.0", "if": _enforces, "why": "--enable-network-policy enforces them"},
]

_enforces := told.on(["--enable-network-policy"], false)
