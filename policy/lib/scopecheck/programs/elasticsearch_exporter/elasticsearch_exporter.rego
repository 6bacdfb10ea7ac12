package lib.scopecheck.programs.elasticsearch_exporter

program := {
	"name": "elasticsearch-exporter",
	"images": ["prometheuscommunity/elasticsearch-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus-community/elasticsearch_exporter",
	"read": ["1.11.0"],
	"files": ["."],
}

needs := [{"watch": []}]
