package lib.scopecheck.programs.opentelemetry_network_watcher

program := {
	"name": "opentelemetry-network-watcher",
	"images": ["otel/opentelemetry-ebpf-k8s-watcher"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-network",
	"read": ["0.10.0", "0.11.0"],
	"files": ["collector/k8s/k8s-watcher/main.go"],
}

needs := [{"watch": ["pods", "replicasets.apps", "jobs.batch"], "in": [], "why": "it names the workload behind each connection"}]
