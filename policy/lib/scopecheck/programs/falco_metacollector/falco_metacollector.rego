package lib.scopecheck.programs.falco_metacollector

program := {
	"name": "k8s-metacollector",
	"images": ["falcosecurity/k8s-metacollector"],
	"complete": true,
	"source": "https://github.com/falcosecurity/k8s-metacollector",
	"read": ["0.1.1"],
	"files": ["cmd/collector/run/run.go", "collectors"],
}

needs := [{"watch": _kinds, "in": [], "why": "it tells Falco what runs on each node"}]

_kinds := [
	"pods", "namespaces", "services", "endpoints", "replicationcontrollers",
	"deployments.apps", "replicasets.apps", "daemonsets.apps", "endpointslices.discovery.k8s.io",
]
