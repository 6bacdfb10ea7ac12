package lib.scopecheck.programs.pushgateway

program := {
	"name": "pushgateway",
	"images": ["prometheus/pushgateway", "prom/pushgateway"],
	"rebuilds": ["prometheus-pushgateway"],
	"complete": true,
	"source": "https://github.com/prometheus/pushgateway",
	"read": ["1.11.3"],
	"files": ["."],
}

needs := [{"watch": []}]
