package lib.scopecheck.programs.kong_ingress_controller

import data.lib.scopecheck.told

program := {
	"name": "kong-ingress-controller",
	"images": ["kong/kubernetes-ingress-controller"],
	"complete": false,
	"source": "https://github.com/Kong/kubernetes-ingress-controller",
	"read": ["1.3.0", "2.0.0", "2.5.0", "2.10.0", "2.12.0", "3.0.0", "3.1.0", "3.2.0", "3.4.0", "3.5.0", "3.5.13"],
	"files": ["internal/controllers/crds/dynamic_controller.go", "internal/manager/controllerdef.go", "internal/manager/setup.go"],
}

# Each row is the controller that --enable-controller-NAME switches. The manager exits when one's cache never fills.
needs contains object.union_n([{"why": "its controllers wait for them, unless an --enable-controller flag is off"}, place, row]) if {
	some place in _places
	some name, rows in _by_controller
	told.on(_keys(concat("", ["enable-controller-", name])), true)
	some row in rows
}

needs contains row if some row in [
	{"watch": ["secrets"], "in": _watched, "why": "it reads certificates and credentials from them"},
	{"watch": ["configmaps"], "in": _watched, "since": "3.4.0", "why": "it reads CA certificates from them"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": _watched, "if": _discovers_gateways, "why": "--kong-admin-svc finds the proxies through them"},
	{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "in": _watched, "optional": true, "if": told.on(_keys("update-status"), true), "why": "it publishes each Ingress's address"},
	{"events": "", "in": _watched, "if": told.on(_keys("emit-kubernetes-events"), true)},
	{"delegates": "reviews", "since": "3.5.0", "if": told.value(_keys("metrics-access-filter"), "") == "rbac"},
]

# It also elects a leader when Kong has a database, which it learns only at run time.
needs contains object.union(row, {"name": _election, "in": told.values(_keys("election-namespace"), [told.namespace]), "optional": _elects == false}) if {
	_forced != "disabled"
	some row in [{"lock": "configmapsleases", "since": "2.1.0", "before": "2.4.0"}, {"lock": "leases", "since": "2.4.0"}]
}

_by_controller := {
	"service": [
		{"watch": ["services"]},
		{"watch": ["endpoints"], "before": "2.10.0"},
		{"watch": ["endpointslices.discovery.k8s.io"], "since": "2.10.0"},
	],
	"ingress-networkingv1": [{"watch": ["ingresses.networking.k8s.io"]}],
	"ingress-class-networkingv1": [{"watch": ["ingressclasses.networking.k8s.io"], "since": "2.3.0"}],
	"ingress-class-parameters": [{"watch": ["ingressclassparameterses.configuration.konghq.com"], "since": "2.6.0"}],
	"kongingress": [{"watch": ["kongingresses.configuration.konghq.com"]}],
	"kongplugin": [{"watch": ["kongplugins.configuration.konghq.com"]}],
	"kongclusterplugin": [{"watch": ["kongclusterplugins.configuration.konghq.com"], "in": [], "since": "2.0.0"}],
	"kongconsumer": [
		{"watch": ["kongconsumers.configuration.konghq.com"]},
		{"watch": ["kongconsumergroups.configuration.konghq.com"], "since": "2.11.0"},
	],
	"tcpingress": [{"watch": ["tcpingresses.configuration.konghq.com"]}],
	"udpingress": [{"watch": ["udpingresses.configuration.konghq.com"], "since": "2.0.0"}],
	"kong-upstream-policy": [{"watch": ["kongupstreampolicies.configuration.konghq.com"], "since": "3.0.0"}],
	"kong-vault": [{"watch": ["kongvaults.configuration.konghq.com"], "in": [], "since": "3.1.0"}],
	"kong-license": [{"watch": ["konglicenses.configuration.konghq.com"], "in": [], "since": "3.1.0", "optional": true}],
	"kong-service-facade": [{"watch": ["kongservicefacades.incubator.ingress-controller.konghq.com"], "if": _gate("KongServiceFacade", false)}],
	"kong-custom-entity": [
		{"watch": ["kongcustomentities.configuration.konghq.com"], "since": "3.2.0", "before": "3.3.0", "if": _gate("KongCustomEntity", false)},
		{"watch": ["kongcustomentities.configuration.konghq.com"], "since": "3.3.0", "if": _gate("KongCustomEntity", true)},
	],
	# The Gateway API's own kinds are watched only in a cluster that has them.
	"gwapi-gateway": [{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "since": "2.10.0", "optional": true, "if": _gate("Gateway", true), "why": "it waits for the Gateway API to be installed"}],
}

_watched := told.values(_keys("watch-namespace"), [])

# The namespace of the proxy's Service joins a list of namespaces.
_places := array.concat([{"in": _watched}], [{"in": [namespace], "since": "2.1.0", "why": "it also caches the namespace of --publish-service"} |
	_watched != []
	[namespace, _] := split(told.value(_keys("publish-service"), ""), "/")
	not namespace in _watched
])

_election := told.value(_keys("election-id"), "5b374a9e.konghq.com")

_discovers_gateways := contains(told.value(_keys("kong-admin-svc"), ""), "/")

_forced := told.value(_keys("force-leader-election"), "")

_elects := true in {_discovers_gateways, _forced == "enabled", told.on(_keys("konnect-sync-enabled"), false)}

_gate(name, fallback) := told.gate(_keys("feature-gates"), name, fallback)

_keys(flag) := [concat("", ["--", flag]), concat("", ["$CONTROLLER_", upper(replace(flag, "-", "_"))])]
