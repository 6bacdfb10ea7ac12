package lib.scopecheck.programs.csi_health_monitor

import data.lib.scopecheck.told

program := {
	"name": "csi-health-monitor",
	"images": ["csi-external-health-monitor-controller"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/external-health-monitor",
	"read": ["0.1.0", "0.2.0", "0.18.0"],
	"files": ["cmd/csi-external-health-monitor-controller/main.go", "pkg/controller/pv_monitor_controller.go"],
}

needs := [
	{"watch": ["persistentvolumes", "persistentvolumeclaims"], "in": [], "why": "it checks the health of each bound volume"},
	{"watch": ["nodes", "pods"], "in": [], "if": told.on(["--enable-node-watcher"], false), "why": "--enable-node-watcher reports volumes on failed nodes"},
	{"watch": ["events"], "in": [], "since": "0.2.0", "optional": true, "why": "it looks for its earlier reports"},
	{"lock": "leases", "name": told.unknown, "in": told.values(["--leader-election-namespace"], [told.namespace]), "if": told.on(["--leader-election"], false)},
	{"events": "", "in": []},
]
