package lib.scopecheck.programs.aws_node_termination_handler

import data.lib.scopecheck.told

program := {
	"name": "aws-node-termination-handler",
	"images": ["aws-node-termination-handler"],
	"complete": true,
	"source": "https://github.com/aws/aws-node-termination-handler",
	"read": ["1.19.0", "1.25.6"],
	"files": ["cmd/node-termination-handler.go", "pkg/node/node.go", "pkg/config/config.go"],
}

needs contains {"watch": []}

needs contains row if {
	not told.on(["--dry-run", "$DRY_RUN"], false)
	some row in [
		{"verbs": ["get", "list", "patch"], "on": ["nodes"], "why": "it cordons a node that is about to end"},
		{"verbs": ["update"], "on": ["nodes"], "if": told.on(["--taint-node", "$TAINT_NODE"], false), "why": "it taints a node that is about to end"},
		{"verbs": ["get", "list"], "on": ["pods"], "in": [], "if": _drains, "why": "it drains a node that is about to end"},
		{"verbs": ["create"], "on": ["pods/eviction"], "in": [], "if": _drains, "why": "it drains a node that is about to end"},
		{"verbs": ["get"], "on": ["daemonsets.apps"], "in": [], "if": _drains, "why": "a drain passes over the pods of DaemonSets"},
		{"events": "", "in": [], "if": told.on(["--emit-kubernetes-events", "$EMIT_KUBERNETES_EVENTS"], false)},
	]
}

_drains := told.on(["--cordon-only", "$CORDON_ONLY"], false) == false
