package lib.scopecheck.programs.haproxy

program := {
	"name": "haproxy",
	"images": ["haproxy", "haproxytech/haproxy-alpine", "haproxytech/haproxy-debian", "haproxytech/haproxy-ubuntu"],
	"commands": ["", "haproxy"],
	"complete": true,
	"source": "https://github.com/haproxy/haproxy",
	"read": ["3.4.0"],
	"files": ["src"],
}

# It has no client for the API server.
needs := [{"watch": []}]
