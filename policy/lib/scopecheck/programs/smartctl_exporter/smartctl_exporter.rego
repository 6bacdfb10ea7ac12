package lib.scopecheck.programs.smartctl_exporter

program := {
	"name": "smartctl-exporter",
	"images": ["prometheuscommunity/smartctl-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus-community/smartctl_exporter",
	"read": ["0.14.0"],
	"files": ["."],
}

needs := [{"watch": []}]
