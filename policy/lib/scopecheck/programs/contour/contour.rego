package lib.scopecheck.programs.contour

import data.lib.scopecheck.told

program := {
	"name": "contour",
	"images": ["projectcontour/contour"],
	"commands": ["", "contour"],
	"complete": true,
	"source": "https://github.com/projectcontour/contour",
	"read": ["1.31.0", "1.33.6"],
	"files": ["cmd/contour", "internal/k8s", "internal/certgen/certgen.go"],
}

needs contains {"watch": []} if told.words[0] in {"bootstrap", "envoy"}

needs contains row if {
	told.words[0] == "certgen"
	some row in [
		{"watch": []},
		{"verbs": told.pick(told.on(["--overwrite"], false), ["create", "update"], ["create"]), "on": ["secrets"], "in": _home("--namespace"), "if": told.on(["--kube"], false), "why": "--kube stores the certificates that it makes"},
	]
}

needs contains row if {
	told.words[0] == "serve"
	some row in [
		{"watch": _enabled(["httpproxies.projectcontour.io", "tlscertificatedelegations.projectcontour.io", "extensionservices.projectcontour.io", "ingresses.networking.k8s.io"]), "in": _watched, "why": "it configures Envoy from them"},
		{"watch": ["services", "secrets", "endpointslices.discovery.k8s.io"], "in": _watched, "why": "it configures Envoy from them"},
		{"verbs": ["update"], "on": ["httpproxies.projectcontour.io/status", "ingresses.networking.k8s.io/status"], "in": _watched, "optional": true, "why": "it publishes their validity and address"},
		{"verbs": ["get"], "on": ["contourconfigurations.projectcontour.io"], "name": told.value(["--contour-config-name"], ""), "in": _home("$CONTOUR_NAMESPACE"), "if": _by_object, "why": "--contour-config-name holds its configuration"},
		{"unchecked": "whether its ContourConfiguration has it serve a Gateway", "if": _by_object},
		{"watch": _enabled(array.concat(_gateway_kinds, ["namespaces", "configmaps"])), "in": _watched, "if": _serves_gateway, "why": "its configuration has it serve a Gateway"},
		{"verbs": ["update"], "on": ["gateways.gateway.networking.k8s.io/status", "httproutes.gateway.networking.k8s.io/status"], "in": _watched, "if": _serves_gateway, "optional": true, "why": "it reports on its Gateway"},
		{"lock": "leases", "name": told.value(["--leader-election-resource-name"], "leader-elect"), "in": _home("--leader-election-resource-namespace"), "if": told.on(["--disable-leader-election"], false) == false},
	]
}

_home(key) := told.values([key, "$CONTOUR_NAMESPACE"], ["projectcontour"])

_watched := told.values(["--watch-namespaces"], [])

_enabled(kinds) := [kind | some kind in kinds; not split(kind, ".")[0] in told.values(["--disable-feature"], [])]

_by_object := told.has(["--contour-config-name"])

_serves_gateway := told.at(told.config(told.value(["--config-path", "-c"], "")), ["gateway"], false) != false

_gateway_kinds := [concat(".", [kind, "gateway.networking.k8s.io"]) |
	some kind in ["backendtlspolicies", "gatewayclasses", "gateways", "grpcroutes", "httproutes", "referencegrants", "tcproutes", "tlsroutes"]
]
