package lib.scopecheck.programs.pgbouncer

program := {
	"name": "pgbouncer",
	"images": ["pgbouncer"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/pgbouncer/pgbouncer",
	"read": ["1.25.2"],
	"files": ["."],
}

needs := [{"watch": []}]
