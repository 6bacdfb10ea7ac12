package lib.scopecheck.programs.memcached

program := {
	"name": "memcached",
	"images": ["memcached"],
	"complete": true,
	"source": "https://github.com/memcached/memcached",
	"read": ["1.6.45"],
	"files": ["."],
}

needs := [{"watch": []}]
