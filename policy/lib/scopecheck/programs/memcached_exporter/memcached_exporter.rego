package lib.scopecheck.programs.memcached_exporter

program := {
	"name": "memcached-exporter",
	"images": ["prometheus/memcached-exporter", "prom/memcached-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/memcached_exporter",
	"read": ["0.16.0"],
	"files": ["."],
}

needs := [{"watch": []}]
