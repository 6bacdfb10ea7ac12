package lib.scopecheck.programs.cockroachdb

program := {
	"name": "cockroachdb",
	"images": ["cockroachdb/cockroach"],
	"complete": true,
	"source": "https://github.com/cockroachdb/cockroach",
	"read": [],
	"files": ["go.mod"],
}

needs := [{"watch": []}]
