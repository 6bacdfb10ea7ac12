package lib.scopecheck.programs.tracebloc_monitor

# The image's source is not public; its authors describe these two calls beside their fix.
program := {
	"name": "tracebloc-resource-monitor",
	"images": ["tracebloc/resource-monitor"],
	"shape": "node-monitor",
	"complete": false,
	"source": "https://github.com/tracebloc/client",
	"read": ["629773d"],
	"files": ["client/templates/resource-monitor-rbac.yaml"],
}

needs := [
	{"verbs": ["list"], "on": ["pods"], "in": [], "why": "it is a node monitor: it lists its node's pods in all namespaces"},
	{"verbs": ["get"], "on": ["pods"], "why": "it reads its own pod"},
]
