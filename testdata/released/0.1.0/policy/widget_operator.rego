package lib.scopecheck.programs.widget_operator

import data.lib.scopecheck.told

program := {
	"name": "widget-operator",
	"images": ["example/widget-operator"],
	"source": "https://github.com/example/widget-operator",
	"read": ["1.0.0", "1.4.2", "2.1.0"],
	"files": ["cmd/main.go", "internal/controller/widget.go"],
}

needs := [
	{"watch": ["widgets.example.com", "deployments.apps"], "in": _watched, "why": "it reconciles Widgets"},
	{"verbs": ["get"], "on": ["storageclasses.storage.k8s.io"], "since": "1.4.0", "why": "it checks a Widget's class"},
	{"lock": "leases", "name": "widget-leader", "if": told.on(["--leader-elect"], false)},
	{"events": "", "in": _watched},
]

_watched := told.values(["--namespaces", "$WATCH_NAMESPACE"], [])
