package lib.scopecheck.programs.mongodb_exporter

program := {
	"name": "mongodb-exporter",
	"images": ["percona/mongodb_exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/percona/mongodb_exporter",
	"read": ["0.53.0"],
	"files": ["."],
}

needs := [{"watch": []}]
