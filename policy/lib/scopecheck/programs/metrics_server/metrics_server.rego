package lib.scopecheck.programs.metrics_server

import data.lib.scopecheck.told

program := {
	"name": "metrics-server",
	"images": ["metrics-server", "metrics-server-amd64", "metrics-server-arm64", "mirrored-metrics-server"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/metrics-server",
	"read": ["0.3.7", "0.6.0", "0.9.0"],
	"files": ["pkg/server/config.go", "pkg/server/informer.go", "cmd/metrics-server/app/options/options.go", "cmd/metrics-server/app/options/kubelet_client.go"],
}

needs := [
	{"watch": ["nodes", "pods"], "in": [], "why": "it serves the usage of every node and pod"},
	{"verbs": ["get"], "on": ["nodes/stats"], "if": _kubelets_see_token, "before": "0.6.0", "why": "it reads each kubelet's /stats/summary"},
	{"verbs": ["get"], "on": ["nodes/metrics"], "if": _kubelets_see_token, "since": "0.6.0", "why": "it reads each kubelet's /metrics/resource"},
	{"delegates": _delegation, "as_pod": true, "if": told.has(["--authentication-kubeconfig", "--authorization-kubeconfig"]) == false},
]

default _kubelets_see_token := false

_kubelets_see_token if {
	not told.on(["--deprecated-kubelet-completely-insecure"], false)
	not told.has(["--kubelet-client-certificate"])
}

default _delegation := "apiserver"

_delegation := "reviews" if {
	some flag in ["--authentication-skip-lookup", "--authentication-tolerate-lookup-failure"]
	told.on([flag], false)
}
