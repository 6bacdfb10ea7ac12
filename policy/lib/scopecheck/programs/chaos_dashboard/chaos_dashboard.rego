package lib.scopecheck.programs.chaos_dashboard

import data.lib.scopecheck.told

program := {
	"name": "chaos-dashboard",
	"images": ["chaos-mesh/chaos-dashboard", "pingcap/chaos-dashboard"],
	"complete": true,
	"source": "https://github.com/chaos-mesh/chaos-mesh",
	"read": ["0.9.0", "1.1.0", "2.0.0", "2.6.0", "2.8.3"],
	"files": ["pkg/dashboard/collector", "pkg/config/dashboard.go"],
}

needs := array.flatten([_rows, [{"watch": _own(kinds), "in": _target, "since": since, "why": "it collects experiments"} |
	some since, kinds in _experiments
]])

_rows := [
	{
		"watch": ["podchaos.chaos-mesh.org", "networkchaos.chaos-mesh.org", "iochaos.chaos-mesh.org"], "in": _target,
		"why": "it collects experiments, everywhere unless $CLUSTER_SCOPED is false",
	},
	{
		"watch": ["schedules.chaos-mesh.org", "workflows.chaos-mesh.org", "events"], "in": _target, "since": "2.0.0",
		"why": "it collects schedules, workflows and their events",
	},
	{"unchecked": "it asks for its users with its own account", "if": told.on(["$SECURITY_MODE"], true) == false},
]

_experiments := {
	"2.0.0": ["stresschaos", "timechaos", "kernelchaos", "awschaos", "dnschaos", "gcpchaos", "httpchaos", "jvmchaos"],
	"2.1.0": ["physicalmachinechaos"],
	"2.2.0": ["azurechaos"],
	"2.3.0": ["blockchaos"],
}

_own(kinds) := [concat(".", [kind, "chaos-mesh.org"]) | some kind in kinds]

_target := told.pick(told.on(["$CLUSTER_SCOPED"], true), [], told.values(["$TARGET_NAMESPACE"], []))
