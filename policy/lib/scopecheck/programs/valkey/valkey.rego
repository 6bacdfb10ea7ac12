package lib.scopecheck.programs.valkey

program := {
	"name": "valkey",
	"images": ["valkey/valkey"],
	"rebuilds": ["valkey-sentinel", "valkey-cluster"],
	"complete": true,
	"source": "https://github.com/valkey-io/valkey",
	"read": ["8.0.1"],
	"files": ["."],
}

needs := [{"watch": []}]
