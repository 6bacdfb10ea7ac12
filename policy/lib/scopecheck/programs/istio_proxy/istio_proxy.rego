package lib.scopecheck.programs.istio_proxy

import data.lib.scopecheck.told

program := {
	"name": "istio-proxy",
	"images": ["istio/proxyv2", "istio-release/proxyv2", "release/proxyv2", "istio/ztunnel", "istio-release/ztunnel", "release/ztunnel"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/istio/istio",
	"read": ["1.30.3"],
	"files": ["pilot/cmd/pilot-agent", "pilot/pkg/credentials/kube/secrets.go"],
}

# It asks only istiod. That in turn sends a gateway a certificate only if the gateway's account may list Secrets.
needs := [
	{"watch": []},
	{"verbs": ["list"], "on": ["secrets"], "if": "router" in told.words, "optional": true, "why": "istiod sends a gateway only the certificates that it may list"},
]
