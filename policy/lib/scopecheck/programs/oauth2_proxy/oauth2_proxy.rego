package lib.scopecheck.programs.oauth2_proxy

program := {
	"name": "oauth2-proxy",
	"images": ["oauth2-proxy/oauth2-proxy"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/oauth2-proxy/oauth2-proxy",
	"read": ["7.15.3"],
	"files": ["."],
}

needs := [{"watch": []}]
