package lib.scopecheck.programs.pgbouncer_exporter

program := {
	"name": "pgbouncer-exporter",
	"images": ["prometheuscommunity/pgbouncer-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus-community/pgbouncer_exporter",
	"read": ["0.12.1"],
	"files": ["."],
}

needs := [{"watch": []}]
