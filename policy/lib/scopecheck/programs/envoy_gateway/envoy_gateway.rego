package lib.scopecheck.programs.envoy_gateway

import data.lib.scopecheck.told

program := {
	"name": "envoy-gateway",
	"images": ["envoyproxy/gateway", "envoyproxy/gateway-dev"],
	"commands": ["", "envoy-gateway"],
	"complete": true,
	"source": "https://github.com/envoyproxy/gateway",
	"read": ["1.2.0", "1.4.0", "1.9.0"],
	"files": ["internal/cmd", "internal/provider/kubernetes", "internal/infrastructure/kubernetes"],
}

needs contains {"watch": []} if told.words[0] == "envoy"

needs contains row if {
	told.words[0] == "certgen"
	some row in [
		{"verbs": told.pick(told.on(["--overwrite", "-o"], false), ["get", "create", "update"], ["get", "create"]), "on": ["secrets"], "in": _home, "why": "it stores the certificates that it makes"},
		{
			"verbs": ["get", "update"], "on": ["mutatingwebhookconfigurations.admissionregistration.k8s.io"], "name": told.unknown, "since": "1.4.0",
			"if": told.on(["--disable-topology-injector"], false) == false, "why": "it publishes the topology injector's certificate",
		},
	]
}

needs contains row if {
	told.words[0] == "server"
	some row in [
		{"watch": array.concat(_standard, ["services", "secrets", "configmaps", "endpointslices.discovery.k8s.io", "nodes"]), "in": _watched, "why": "it configures Envoy from them"},
		{"watch": _extensions, "in": _watched, "optional": true, "why": "it reads those that the cluster serves"},
		{"verbs": ["update"], "on": [concat("/", [kind, "status"]) | some kind in array.slice(_standard, 0, 3)], "in": _watched, "why": "it reports on them"},
		{"verbs": ["list", "watch", "create", "patch"], "on": ["deployments.apps", "services", "serviceaccounts", "configmaps"], "in": _deployed, "optional": true, "why": "it deploys Envoy for each Gateway"},
		{"lock": "leases", "name": "5b9825d2.gateway.envoyproxy.io", "in": _home, "if": told.at(_provider, ["leaderElection", "disable"], false) == false},
		{"unchecked": "what it asks to remove a Gateway's Envoy, and to report on policies"},
	]
}

_home := told.values(["$ENVOY_GATEWAY_NAMESPACE"], ["envoy-gateway-system"])

_provider := told.at(told.config(told.value(["--config-path", "-c"], "")), ["provider", "kubernetes"], {})

_watched := [told.unknown] if _provider == {}

else := told.at(_provider, ["watch", "namespaces"], [])

_deployed := told.pick(told.at(_provider, ["deploy", "type"], "") == "GatewayNamespace", _watched, _home)

_standard := [concat(".", [kind, "gateway.networking.k8s.io"]) | some kind in ["gatewayclasses", "gateways", "httproutes", "referencegrants"]]

_extensions := array.concat(
	[concat(".", [kind, "gateway.networking.k8s.io"]) | some kind in ["backendtlspolicies", "grpcroutes", "tcproutes", "tlsroutes", "udproutes"]],
	[concat(".", [kind, "gateway.envoyproxy.io"]) |
		some kind in ["backendtrafficpolicies", "clienttrafficpolicies", "envoyextensionpolicies", "envoyproxies", "httproutefilters", "securitypolicies"]
	],
)
