package lib.scopecheck.programs.loki

program := {
	"name": "loki",
	"images": ["grafana/loki", "grafana/loki-canary"],
	"complete": true,
	"source": "https://github.com/grafana/loki",
	"read": ["3.7.6"],
	"files": ["."],
}

needs := [{"watch": []}]
