package lib.scopecheck.programs.mongodb

program := {
	"name": "mongodb",
	"images": ["mongo"],
	"rebuilds": ["mongodb-sharded"],
	"complete": true,
	"source": "https://github.com/docker-library/mongo",
	"read": ["8.2.11"],
	"files": ["."],
}

needs := [{"watch": []}]
