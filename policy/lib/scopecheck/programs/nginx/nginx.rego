package lib.scopecheck.programs.nginx

program := {
	"name": "nginx",
	"images": ["nginx", "nginxinc/nginx-unprivileged", "nginx/nginx-unprivileged"],
	"commands": ["", "nginx"],
	"complete": true,
	"source": "https://github.com/nginx/nginx",
	"read": ["1.31.4"],
	"files": ["src"],
}

# It has no client for the API server.
needs := [{"watch": []}]
