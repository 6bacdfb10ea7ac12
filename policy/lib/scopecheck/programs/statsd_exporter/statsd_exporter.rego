package lib.scopecheck.programs.statsd_exporter

program := {
	"name": "statsd-exporter",
	"images": ["prometheus/statsd-exporter", "prom/statsd-exporter"],
	"rebuilds": ["prometheus-statsd-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/statsd_exporter",
	"read": ["0.30.0"],
	"files": ["."],
}

needs := [{"watch": []}]
