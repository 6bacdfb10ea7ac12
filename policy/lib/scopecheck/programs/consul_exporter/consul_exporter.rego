package lib.scopecheck.programs.consul_exporter

program := {
	"name": "consul-exporter",
	"images": ["prometheus/consul-exporter", "prom/consul-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/consul_exporter",
	"read": ["0.13.0"],
	"files": ["."],
}

needs := [{"watch": []}]
