package lib.scopecheck.programs.mariadb

program := {
	"name": "mariadb",
	"images": ["mariadb"],
	"rebuilds": ["mariadb-galera"],
	"complete": true,
	"source": "https://github.com/MariaDB/mariadb-docker",
	"read": ["12.3.1"],
	"files": ["."],
}

needs := [{"watch": []}]
