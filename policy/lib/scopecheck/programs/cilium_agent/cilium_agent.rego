package lib.scopecheck.programs.cilium_agent

import data.lib.scopecheck.told

program := {
	"name": "cilium-agent",
	"images": ["cilium/cilium"],
	"rebuilds": ["cilium"],
	"commands": ["cilium-agent"],
	"complete": false,
	"source": "https://github.com/cilium/cilium",
	"read": [],
	"files": ["daemon/k8s/resources.go", "pkg/k8s/synced/crd.go", "pkg/k8s/watchers/watcher.go"],
}

# Read at commits between releases. Left out: what it writes, and what its ConfigMap switches on.
needs := [
	{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "why": "it waits for Cilium's kinds"},
	{"watch": ["pods", "endpointslices.discovery.k8s.io"], "in": [], "why": "it routes to them"},
	{"watch": ["nodes", "ciliumnodes.cilium.io"], "name": told.unknown, "in": [], "why": "it follows its own node"},
	{
		"watch": ["networkpolicies.networking.k8s.io", "ciliumnetworkpolicies.cilium.io", "ciliumclusterwidenetworkpolicies.cilium.io"],
		"in": [], "optional": true, "why": "it enforces them, unless its configuration says not to",
	},
	{"watch": ["ciliumendpoints.cilium.io", "ciliumidentities.cilium.io"], "in": [], "optional": true, "why": "it learns of other nodes' pods there, unless it has a key-value store"},
]
