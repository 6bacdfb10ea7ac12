package lib.scopecheck.programs.thanos

program := {
	"name": "thanos",
	"images": ["thanos/thanos", "thanosio/thanos"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/thanos-io/thanos",
	"read": ["0.42.4"],
	"files": ["."],
}

needs := [{"watch": []}]
