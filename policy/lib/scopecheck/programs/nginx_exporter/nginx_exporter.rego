package lib.scopecheck.programs.nginx_exporter

program := {
	"name": "nginx-exporter",
	"images": ["nginx/nginx-prometheus-exporter"],
	"rebuilds": ["nginx-prometheus-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/nginx/nginx-prometheus-exporter",
	"read": ["1.5.3"],
	"files": ["."],
}

needs := [{"watch": []}]
