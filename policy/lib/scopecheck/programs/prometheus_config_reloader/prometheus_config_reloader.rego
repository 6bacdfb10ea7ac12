package lib.scopecheck.programs.prometheus_config_reloader

program := {
	"name": "prometheus-config-reloader",
	"images": ["prometheus-operator/prometheus-config-reloader", "coreos/prometheus-config-reloader"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus-operator/prometheus-operator",
	"read": ["0.93.0"],
	"files": ["cmd/prometheus-config-reloader"],
}

needs := [{"watch": []}]
