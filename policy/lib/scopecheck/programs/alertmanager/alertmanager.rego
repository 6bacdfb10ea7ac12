package lib.scopecheck.programs.alertmanager

program := {
	"name": "alertmanager",
	"images": ["prometheus/alertmanager", "prom/alertmanager"],
	"complete": true,
	"source": "https://github.com/prometheus/alertmanager",
	"read": ["0.34.0"],
	"files": ["."],
}

needs := [{"watch": []}]
