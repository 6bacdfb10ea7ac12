package lib.scopecheck.programs.node_problem_detector

import data.lib.scopecheck.told

program := {
	"name": "node-problem-detector",
	"images": ["node-problem-detector"],
	"complete": true,
	"source": "https://github.com/kubernetes/node-problem-detector",
	"read": ["0.7.0", "0.8.2", "0.8.21", "1.36.0"],
	"files": ["cmd/options/options.go", "pkg/exporters/k8sexporter"],
}

needs contains {"watch": []}

needs contains row if {
	told.on(["--enable-k8s-exporter"], true)
	not contains(told.value(["--apiserver-override"], ""), "inClusterConfig=false")
	some row in [
		{"verbs": ["patch"], "on": ["nodes/status"], "if": told.on(["--k8s-exporter-update-node-conditions"], true), "why": "it reports problems as conditions of its node"},
		{"verbs": ["get"], "on": ["nodes"], "optional": true, "why": "it reads its node to learn that the API server is ready"},
		{"events": "", "in": told.values(["--event-namespace"], ["default"]), "if": told.on(["--k8s-exporter-write-events"], true)},
	]
}
