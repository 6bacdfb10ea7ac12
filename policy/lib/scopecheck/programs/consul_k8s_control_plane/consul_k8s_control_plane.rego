package lib.scopecheck.programs.consul_k8s_control_plane

import data.lib.scopecheck.told

program := {
	"name": "consul-k8s-control-plane",
	"images": ["consul-k8s-control-plane"],
	"commands": ["", "consul-k8s-control-plane"],
	"complete": true,
	"source": "https://github.com/hashicorp/consul-k8s",
	"read": ["1.5.0", "1.9.0", "2.0.3"],
	"files": ["control-plane/subcommand", "control-plane/connect-inject", "control-plane/controllers/configentries", "control-plane/helper/webhook-configuration"],
}

needs contains row if some row in object.get(_by_subcommand, concat("", array.slice(told.words, 0, 1)), [])

_by_subcommand := {
	"connect-init": [{"watch": []}],
	"consul-logout": [{"watch": []}],
	"get-consul-client-ca": [{"watch": []}],
	"partition-init": [{"watch": []}],
	"fetch-server-region": [{"verbs": ["get"], "on": ["nodes"], "optional": true, "why": "it reads its node's region"}],
	"tls-init": [{"verbs": ["get", "create", "update"], "on": ["secrets"], "in": _told("-k8s-namespace"), "why": "it keeps the servers' certificates there"}],
	"gossip-encryption-autogenerate": [{"verbs": ["get", "create"], "on": ["secrets"], "in": _told("-namespace"), "why": "it makes the gossip key once"}],
	"delete-completed-job": [{"verbs": ["get", "delete"], "on": ["jobs.batch"], "name": told.unknown, "in": _told("-k8s-namespace"), "why": "it deletes a Job that is done"}],
	"webhook-cert-manager": [
		{"verbs": ["get"], "on": ["deployments.apps"], "name": told.value(["-deployment-name"], told.unknown), "in": _told("-deployment-namespace"), "why": "its Deployment owns the certificates"},
		{"verbs": ["get", "create", "update"], "on": ["secrets"], "in": [told.unknown], "why": "it keeps each webhook's certificate there"},
		{"verbs": ["get", "patch"], "on": [_mutating, _validating], "name": told.unknown, "why": "it publishes each webhook's certificate"},
	],
	"gateway-resources": [{"verbs": ["get", "create", "update"], "on": [_class, _class_config], "in": [], "why": "it installs its GatewayClass"}],
	"gateway-resources-custom": [{"verbs": ["get", "create", "update"], "on": [_custom_class, _class_config], "in": [], "why": "it installs its GatewayClass"}],
	"gateway-cleanup": array.concat(_removal(_class), [{"verbs": ["list", "delete"], "on": ["terminatinggateways.consul.hashicorp.com"], "in": _told("-gateway-class-config-namespace"), "since": "2.0.0", "optional": true, "why": "it removes them too"}]),
	"gateway-cleanup-custom": _removal(_custom_class),
	"inject-connect": [
		{"watch": ["endpoints", "pods", "services", "namespaces"], "in": [], "why": "it registers each Service's pods with Consul"},
		{"verbs": ["get"], "on": ["namespaces"], "why": "its webhook reads a pod's namespace"},
		{"verbs": ["list", "watch", "patch"], "on": _entries, "in": [], "why": "it writes them to Consul, and holds a finalizer on each"},
		{"verbs": ["update"], "on": [concat("/", [kind, "status"]) | some kind in _entries], "in": [], "why": "it reports whether Consul has them"},
		{"watch": ["ratelimits.consul.hashicorp.com"], "in": [], "since": "2.0.0", "why": "it writes them to Consul"},
		{"watch": [_class, _class_config, "gateways.gateway.networking.k8s.io", "httproutes.gateway.networking.k8s.io", "deployments.apps", "secrets"], "in": [], "why": "it serves the Gateway API"},
		{"watch": ["peeringacceptors.consul.hashicorp.com", "peeringdialers.consul.hashicorp.com"], "in": [], "if": told.on(["-enable-peering"], false), "why": "-enable-peering reconciles them"},
		{"lock": "leases", "name": "consul-controller-lock", "in": _told("-release-namespace")},
		{"unchecked": "what it asks to deploy a Gateway"},
	],
}

_removal(class) := [
	{"verbs": ["get"], "on": [class, _class_config], "in": [], "why": "it removes its GatewayClass"},
	{"verbs": ["delete"], "on": [class, _class_config], "in": [], "optional": true, "why": "it removes its GatewayClass"},
]

_told(flag) := told.values([flag], [told.namespace])

_entries := [concat(".", [kind, "consul.hashicorp.com"]) | some kind in [
	"controlplanerequestlimits", "exportedservices", "ingressgateways", "jwtproviders", "meshes", "proxydefaults", "registrations", "samenessgroups",
	"servicedefaults", "serviceintentions", "serviceresolvers", "servicerouters", "servicesplitters", "terminatinggateways",
]]

_class := "gatewayclasses.gateway.networking.k8s.io"

_custom_class := "customgatewayclasses.consul.hashicorp.com"

_class_config := "gatewayclassconfigs.consul.hashicorp.com"

_mutating := "mutatingwebhookconfigurations.admissionregistration.k8s.io"

_validating := "validatingwebhookconfigurations.admissionregistration.k8s.io"
