package lib.scopecheck.programs.linkerd_proxy_init

program := {
	"name": "linkerd-proxy-init",
	"images": ["linkerd/proxy-init"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/linkerd/linkerd2-proxy-init",
	"read": [],
	"files": ["proxy-init"],
}

# It only writes its pod's firewall rules.
needs := [{"watch": []}]
