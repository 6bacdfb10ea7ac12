package lib.scopecheck.programs.kube_proxy

import data.lib.scopecheck.told

program := {
	"name": "kube-proxy",
	"images": ["kube-proxy"],
	"rebuilds": ["kubernetes-kube-proxy"],
	"commands": ["", "kube-proxy"],
	"complete": true,
	"source": "https://github.com/kubernetes/kubernetes",
	"read": ["1.34.3"],
	"files": ["cmd/kube-proxy/app/server.go"],
}

# The kubeconfig that its configuration names only gives the server's address, as a rule, and points to the pod's token.
needs := [
	{"watch": ["services", "endpointslices.discovery.k8s.io"], "in": [], "why": "it routes each Service to its pods"},
	{"watch": ["nodes"], "name": told.unknown, "why": "it follows its node's addresses and zone"},
	{"verbs": ["get"], "on": ["nodes"], "name": told.unknown, "optional": true, "why": "it reads its node's addresses"},
	{"watch": ["servicecidrs.networking.k8s.io"], "since": "1.34.0", "why": "it drops traffic to addresses that no Service has"},
	{"events": "events.k8s.io", "in": []},
]
