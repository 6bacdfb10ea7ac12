package lib.scopecheck.programs.chaos_dashboard

import data.lib.scopecheck.told

program := {
	"name": "chaos-dashboard",
	"images": ["chaos-mesh/chaos-dashboard", "pingcap/chaos-dashboard"],
	"complete": false,
	"source": "https://github.com/chaos-mesh/chaos-mesh",
	"read": ["0.9.0", "1.1.0", "2.0.0", "2.6.0", "2.8.3"],
	"files": ["pkg/dashboard/collector", "pkg/config/dashboard.go"],
}

needs := [
	{
		"watch": ["podchaos.chaos-mesh.org", "networkchaos.chaos-mesh.org", "iochaos.chaos-mesh.org"], "in": _target,
		"why": "it collects experiments, everywhere unless $CLUSTER_SCOPED is false",
	},
	{
		"watch": ["schedules.chaos-mesh.org", "workflows.chaos-mesh.org", "events"], "in": _target, "since": "2.0.0",
		"why": "it collects schedules, workflows and their events",
	},
]

_target := told.pick(told.on(["$CLUSTER_SCOPED"], true), [], told.values(["$TARGET_NAMESPACE"], []))
