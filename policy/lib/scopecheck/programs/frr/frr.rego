package lib.scopecheck.programs.frr

import data.lib.scopecheck.told

program := {
	"name": "frr",
	"images": ["frrouting/frr"],
	"commands": ["", "tini", "docker-start", "frr-*"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/metallb/frr-k8s",
	"read": [],
	"files": ["cmd/metrics", "cmd/status"],
}

# The router asks nothing. MetalLB and frr-k8s copy their own helpers into its image, whose tag is not their version.
needs contains {"watch": []}

needs contains {"delegates": "reviews", "optional": true} if told.command == "frr-metrics"

needs contains row if {
	told.command == "frr-status"
	some row in [
		{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "why": "its pod owns the states that it writes"},
		{"verbs": ["list", "watch", "create", "patch", "delete"], "on": ["bgpsessionstates.frrk8s.metallb.io"], "why": "it reports each BGP session"},
		{"verbs": ["patch"], "on": ["bgpsessionstates.frrk8s.metallb.io/status"], "why": "it reports each BGP session"},
		{"watch": ["frrnodestates.frrk8s.metallb.io"], "in": [], "why": "it reports again when its router is configured"},
		{"watch": ["frrk8sconfigurations.frrk8s.metallb.io"], "optional": true, "why": "recent versions read their log level from one"},
	]
}
