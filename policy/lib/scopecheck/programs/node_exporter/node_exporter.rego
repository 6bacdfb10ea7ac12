package lib.scopecheck.programs.node_exporter

program := {
	"name": "node-exporter",
	"images": ["prometheus/node-exporter", "prom/node-exporter"],
	"rebuilds": ["prometheus-node-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/node_exporter",
	"read": ["1.12.1"],
	"files": ["."],
}

needs := [{"watch": []}]
