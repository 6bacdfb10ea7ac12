package lib.scopecheck.programs.redis

program := {
	"name": "redis",
	"images": ["redis"],
	"rebuilds": ["redis-sentinel", "redis-cluster"],
	"complete": true,
	"source": "https://github.com/redis/redis",
	"read": ["7.4.1"],
	"files": ["."],
}

needs := [{"watch": []}]
