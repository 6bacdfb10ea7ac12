package lib.scopecheck.programs.opentelemetry_network

program := {
	"name": "opentelemetry-network",
	"images": ["otel/opentelemetry-ebpf-kernel-collector", "otel/opentelemetry-ebpf-k8s-relay", "otel/opentelemetry-ebpf-reducer"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-network",
	"read": ["0.11.0"],
	"files": ["."],
}

needs := [{"watch": []}]
