package lib.scopecheck.programs.postgres_exporter

program := {
	"name": "postgres-exporter",
	"images": ["prometheuscommunity/postgres-exporter"],
	"rebuilds": ["prometheus-postgres-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus-community/postgres_exporter",
	"read": ["0.20.1"],
	"files": ["."],
}

needs := [{"watch": []}]
