package lib.scopecheck.programs.mysql

program := {
	"name": "mysql",
	"images": ["mysql"],
	"complete": true,
	"source": "https://github.com/docker-library/mysql",
	"read": ["9.7.1"],
	"files": ["."],
}

needs := [{"watch": []}]
