package lib.scopecheck.programs.grafana

program := {
	"name": "grafana",
	"images": ["grafana/grafana", "grafana/grafana-oss", "grafana/grafana-enterprise"],
	"complete": true,
	"source": "https://github.com/grafana/grafana",
	"read": [],
	"files": ["pkg/registry/backgroundsvcs"],
}

needs := [{"watch": []}]
