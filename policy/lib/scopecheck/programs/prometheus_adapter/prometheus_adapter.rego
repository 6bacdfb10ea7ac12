package lib.scopecheck.programs.prometheus_adapter

import data.lib.scopecheck.told

program := {
	"name": "prometheus-adapter",
	"images": ["prometheus-adapter", "k8s-prometheus-adapter", "k8s-prometheus-adapter-amd64"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/prometheus-adapter",
	"read": ["0.6.0", "0.9.1", "0.12.0"],
	"files": ["cmd/adapter/adapter.go", "pkg/config/config.go", "pkg/custom-provider/provider.go"],
}

needs := [
	{"delegates": _delegation, "if": told.has(["--authentication-kubeconfig", "--authorization-kubeconfig"]) == false},
	{"watch": ["nodes", "pods"], "in": [], "if": _serves("resourceRules"), "why": "its resourceRules serve the usage of every node and pod"},
	{"verbs": ["list"], "on": ["pods"], "in": [told.unknown], "if": _serves("rules"), "optional": true, "why": "it finds the pods that an autoscaler's selector means"},
	{"unchecked": "its --config file is not in the input", "if": told.file(_path) == {}},
]

_path := told.value(["--config"], "")

default _serves(_) := false

_serves(section) if {
	not told.has(["--lister-kubeconfig"])
	count(told.config(_path)[section]) > 0
}

default _delegation := "apiserver"

_delegation := "reviews" if {
	some flag in ["--authentication-skip-lookup", "--authentication-tolerate-lookup-failure"]
	told.on([flag], false)
}
