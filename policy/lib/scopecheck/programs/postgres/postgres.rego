package lib.scopecheck.programs.postgres

program := {
	"name": "postgres",
	"images": ["postgres"],
	"rebuilds": ["postgresql", "postgresql-repmgr"],
	"complete": true,
	"source": "https://github.com/docker-library/postgres",
	"read": ["18.3"],
	"files": ["."],
}

needs := [{"watch": []}]
