package lib.scopecheck.programs.cloudwatch_exporter

program := {
	"name": "cloudwatch-exporter",
	"images": ["prometheus/cloudwatch-exporter", "prom/cloudwatch-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/cloudwatch_exporter",
	"read": ["0.18.0"],
	"files": ["."],
}

needs := [{"watch": []}]
