package lib.scopecheck.programs.haproxy_unified_gateway

import data.lib.scopecheck.told

program := {
	"name": "haproxy-unified-gateway",
	"images": ["haproxytech/haproxy-unified-gateway"],
	"commands": ["", "hug"],
	"complete": true,
	"source": "https://github.com/haproxytech/haproxy-unified-gateway",
	"read": [],
	"files": ["k8s/gate/controller.go", "hug/jobs/gwapi.go", "api/definition/crd-check.go"],
}

# Read at commits between releases.
needs := [{"verbs": ["get", "create", "update"], "on": [_definitions], "why": "it installs or upgrades them"}] if {
	told.has(["--job-check-crd", "--job-gwapi"])
} else := [
	{"watch": [_definitions, "gatewayclasses.gateway.networking.k8s.io", "namespaces"], "in": [], "why": "it configures HAProxy from them"},
	{
		"watch": ["gateways.gateway.networking.k8s.io", "httproutes.gateway.networking.k8s.io", "services", "secrets", "configmaps", "endpointslices.discovery.k8s.io"],
		"in": [told.unknown], "why": "it configures HAProxy from them",
	},
	{"unchecked": "where it watches, its own kinds, and what it writes"},
]

_definitions := "customresourcedefinitions.apiextensions.k8s.io"
