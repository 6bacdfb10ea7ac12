package lib.scopecheck.programs.mysqld_exporter

program := {
	"name": "mysqld-exporter",
	"images": ["prometheus/mysqld-exporter", "prom/mysqld-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/mysqld_exporter",
	"read": ["0.20.0"],
	"files": ["."],
}

needs := [{"watch": []}]
