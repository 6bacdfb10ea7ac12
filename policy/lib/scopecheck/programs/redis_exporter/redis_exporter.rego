package lib.scopecheck.programs.redis_exporter

program := {
	"name": "redis-exporter",
	"images": ["oliver006/redis_exporter", "opstree/redis-exporter"],
	"rebuilds": ["prometheus-redis-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/oliver006/redis_exporter",
	"read": ["1.88.0"],
	"files": ["."],
}

needs := [{"watch": []}]
