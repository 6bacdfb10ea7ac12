package lib.scopecheck.programs.envoy

program := {
	"name": "envoy",
	"images": ["envoyproxy/envoy", "envoyproxy/envoy-distroless"],
	"commands": ["", "envoy"],
	"complete": true,
	"source": "https://github.com/envoyproxy/envoy",
	"read": [],
	"files": ["source/extensions/extensions_build_config.bzl"],
}

# It has no client for the API server: a control plane or DNS tells it of services.
needs := [{"watch": []}]
