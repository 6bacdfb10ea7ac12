package lib.scopecheck.programs.flannel

import data.lib.scopecheck.told

program := {
	"name": "flannel",
	"images": ["flannel/flannel", "flannel-io/flannel", "coreos/flannel"],
	"commands": ["", "flanneld"],
	"complete": true,
	"source": "https://github.com/flannel-io/flannel",
	"read": ["0.24.0", "0.28.9"],
	"files": ["main.go", "pkg/subnet/kube/kube.go"],
}

needs contains {"watch": []}

needs contains row if {
	told.on(["--kube-subnet-mgr", "$FLANNELD_KUBE_SUBNET_MGR"], false)
	some row in [
		{"watch": ["nodes"], "why": "--kube-subnet-mgr routes to each node's subnet"},
		{"verbs": ["patch"], "on": ["nodes/status"], "why": "it annotates its node with its address"},
		{"verbs": ["get"], "on": ["nodes"], "optional": true, "why": "it reads the addresses that it stored on its node"},
		{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "if": told.has(["$NODE_NAME"]) == false, "why": "without NODE_NAME it finds its node from its pod"},
	]
}
