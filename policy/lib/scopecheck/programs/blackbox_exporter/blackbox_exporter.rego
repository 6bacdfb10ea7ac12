package lib.scopecheck.programs.blackbox_exporter

program := {
	"name": "blackbox-exporter",
	"images": ["prometheus/blackbox-exporter", "prom/blackbox-exporter"],
	"rebuilds": ["prometheus-blackbox-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/blackbox_exporter",
	"read": ["0.28.0"],
	"files": ["."],
}

needs := [{"watch": []}]
