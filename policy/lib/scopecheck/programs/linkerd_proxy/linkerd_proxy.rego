package lib.scopecheck.programs.linkerd_proxy

program := {
	"name": "linkerd-proxy",
	"images": ["linkerd/proxy"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/linkerd/linkerd2-proxy",
	"read": [],
	"files": ["Cargo.lock"],
}

# It has no client for the API server, and asks only the control plane.
needs := [{"watch": []}]
