package lib.scopecheck.programs.istiod

import data.lib.scopecheck.told

program := {
	"name": "istiod",
	"images": ["istio/pilot", "istio-release/pilot", "istio-testing/pilot", "release/pilot", "testing/pilot"],
	"rebuilds": ["istio-pilot"],
	"commands": ["", "pilot-discovery"],
	"complete": true,
	"source": "https://github.com/istio/istio",
	"read": ["1.22.0", "1.26.0", "1.30.3"],
	"files": ["pilot/pkg/bootstrap", "pilot/pkg/serviceregistry/kube/controller", "pilot/pkg/config/kube", "pilot/pkg/leaderelection", "pkg/webhooks", "security/pkg/k8s"],
}

# KUBECONFIG names a file that exists only where it serves another cluster, and it falls back on its pod's account.
needs := [object.union(row, _credentials) | some row in array.flatten([_mesh, _certificates, _gateways])]

_credentials := {"as_pod": true | not told.on(["$EXTERNAL_ISTIOD"], false)}

_mesh := [
	{"watch": ["namespaces", "nodes", "pods", "services", "endpointslices.discovery.k8s.io"], "in": [], "why": "it tells proxies where each service runs"},
	{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "why": "it waits for the kinds that configure it"},
	{"watch": _configuration, "in": [], "why": "it configures proxies from them"},
	{"watch": ["secrets"], "in": [], "why": "it sends gateways their certificates"},
	{"watch": ["ingresses.networking.k8s.io", "ingressclasses.networking.k8s.io"], "in": [], "optional": true, "why": "it serves Ingresses unless its mesh configuration says not to"},
	{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "in": [], "optional": true, "why": "it publishes the address of its Ingresses"},
	{"verbs": ["patch"], "on": ["serviceentries.networking.istio.io/status"], "in": [], "if": told.on(["$PILOT_ENABLE_IP_AUTOALLOCATE"], true), "optional": true, "why": "it gives each ServiceEntry an address"},
	{"lock": "configmaps", "if": told.on(["$ENABLE_LEADER_ELECTION"], true)},
	{"lock": "leases", "if": told.on(["$ENABLE_LEADER_ELECTION"], true), "optional": true, "why": "its Gateway API controllers elect a leader"},
]

_certificates := [
	{"verbs": ["list", "watch", "create", "update"], "on": ["configmaps"], "in": [], "if": _issues, "why": "it puts its root certificate in every namespace"},
	{"verbs": ["create"], "on": ["tokenreviews.authentication.k8s.io"], "why": "it learns which account a proxy runs as"},
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "optional": true, "why": "it checks that a gateway may read a Secret"},
	{"verbs": ["get", "create", "update"], "on": ["secrets"], "if": _issues, "optional": true, "why": "it keeps its own CA there unless one is mounted"},
	{"watch": [_mutating], "why": "it follows the revisions' tags"},
	{"verbs": ["update"], "on": [_mutating], "name": told.unknown, "if": told.value(["$INJECTION_WEBHOOK_CONFIG_NAME"], "set") != "", "why": "it publishes its webhook's certificate"},
	{"verbs": ["list", "watch", "update"], "on": ["validatingwebhookconfigurations.admissionregistration.k8s.io"], "if": told.value(["$VALIDATION_WEBHOOK_CONFIG_NAME"], "set") != "", "why": "it publishes its webhook's certificate"},
]

# These matter only in a cluster that has the Gateway API.
_gateways := [object.union(row, {"in": [], "optional": true}) |
	told.on(["$PILOT_ENABLE_GATEWAY_API"], true)
	some row in [
		{"watch": _of("gateway.networking.k8s.io", ["gatewayclasses", "gateways", "grpcroutes", "httproutes", "referencegrants"]), "why": "it serves the Gateway API"},
		{"verbs": ["update"], "on": [concat("/", [kind, "status"]) | some kind in _of("gateway.networking.k8s.io", ["gatewayclasses", "gateways", "httproutes"])], "why": "it serves the Gateway API"},
		{"verbs": ["list", "watch", "create", "patch"], "on": ["deployments.apps", "serviceaccounts", "services"], "if": told.on(["$PILOT_ENABLE_GATEWAY_API_DEPLOYMENT_CONTROLLER"], true), "why": "it deploys each Gateway"},
	]
]

_configuration := array.flatten([
	_of("networking.istio.io", ["destinationrules", "envoyfilters", "gateways", "proxyconfigs", "serviceentries", "sidecars", "virtualservices", "workloadentries", "workloadgroups"]),
	_of("security.istio.io", ["authorizationpolicies", "peerauthentications", "requestauthentications"]),
	["telemetries.telemetry.istio.io", "wasmplugins.extensions.istio.io"],
])

_issues := told.on(["$ENABLE_CA_SERVER"], true)

_mutating := "mutatingwebhookconfigurations.admissionregistration.k8s.io"

_of(group, kinds) := [concat(".", [kind, group]) | some kind in kinds]
