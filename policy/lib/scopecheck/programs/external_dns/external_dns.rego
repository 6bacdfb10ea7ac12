package lib.scopecheck.programs.external_dns

import data.lib.scopecheck.told

program := {
	"name": "external-dns",
	"images": ["external-dns"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/external-dns",
	"read": ["0.6.0", "0.7.1", "0.10.0", "0.12.0", "0.13.6", "0.18.0", "0.19.0", "0.20.0", "0.21.0", "0.22.0"],
	"files": ["pkg/apis/externaldns/types.go", "pkg/events/controller.go", "registry/crd/crd.go", "source/*.go"],
}

# A source waits for each of its informers, and the program exits when one never fills.
needs contains object.union({"in": _watched, "why": sprintf("--source=%s reads them", [source])}, row) if {
	some source in _option("source", [])
	some row in _by_source[source]
}

needs contains object.union({"why": sprintf("--source=%s reads them", [source])}, row) if {
	some source in _option("source", [])
	route := regex.find_all_string_submatch_n(`^gateway-(\w+route)$`, source, 1)[0][1]
	some row in [
		{"watch": [concat("", [route, "s.gateway.networking.k8s.io"])], "in": _watched},
		{"watch": ["gateways.gateway.networking.k8s.io"], "in": _option("gateway-namespace", [])},
		{"watch": ["listenersets.gateway.networking.k8s.io"], "in": [], "if": _switch("gateway-listener-sets")},
		{"watch": ["namespaces"]},
	]
}

needs contains {"unchecked": sprintf("the needs of --source=%s are not catalogued", [source])} if {
	some source in _option("source", [])
	not _by_source[source]
	not regex.match(`^(gateway-\w+route|connector|empty|fake|<unknown>)$`, source)
}

needs contains row if {
	_option("registry", []) == ["crd"]
	some row in [
		{"verbs": ["get", "list", "watch", "create", "update", "delete"], "on": ["dnsrecords.externaldns.k8s.io"], "in": _registry, "why": "--registry=crd keeps its records in them"},
		{"verbs": ["update"], "on": ["dnsrecords.externaldns.k8s.io/status"], "in": _registry, "optional": true, "why": "--registry=crd reports each record's state"},
	]
}

needs contains {"verbs": ["create"], "on": ["events.events.k8s.io"], "in": _watched, "optional": true, "why": "--events-emit records them"} if told.has(["--events-emit"])

_by_source := {
	"service": [
		{"watch": ["services"]},
		{"watch": ["endpoints"], "since": "0.7.0", "before": "0.18.0"},
		{"watch": ["endpointslices.discovery.k8s.io"], "since": "0.18.0", "before": "0.19.0"},
		{"watch": ["endpointslices.discovery.k8s.io"], "since": "0.19.0", "if": _serves({"NodePort", "ClusterIP"})},
		{"watch": ["pods"], "if": _serves({"NodePort", "ClusterIP"})},
		{"watch": ["pods"], "before": "0.19.0", "if": _serves({"NodePort", "ClusterIP"}) == false},
		{"watch": ["nodes"], "if": _serves({"NodePort"})},
		{"watch": ["nodes"], "before": "0.19.0", "if": _serves({"NodePort"}) == false},
	],
	"ingress": [
		{"watch": ["ingresses.extensions"], "before": "0.10.0"},
		{"watch": ["ingresses.networking.k8s.io"], "since": "0.10.0"},
	],
	"node": [{"watch": ["nodes"]}],
	"pod": [{"watch": ["pods", "nodes"]}],
	"crd": [
		{"verbs": ["list"], "on": [_crd], "before": "0.21.0"},
		{"verbs": ["watch"], "on": [_crd], "since": "0.13.5", "before": "0.21.0", "optional": true, "if": _switch("events")},
		{"verbs": ["update"], "on": [concat("/", [_crd, "status"])], "before": "0.21.0", "optional": true, "why": _generation},
		# From 0.21 it accepts --crd-source-kind and --crd-source-apiversion, and ignores them.
		{"watch": ["dnsendpoints.externaldns.k8s.io"], "since": "0.21.0"},
		{"verbs": ["update"], "on": ["dnsendpoints.externaldns.k8s.io/status"], "since": "0.21.0", "optional": true, "why": _generation},
	],
	"istio-gateway": [
		{"watch": ["services"]},
		{"verbs": ["list"], "on": ["gateways.networking.istio.io"], "since": "0.7.2", "before": "0.7.4"},
		{"watch": ["gateways.networking.istio.io"], "in": [], "since": "0.7.4", "before": "0.21.0"},
		{"watch": ["gateways.networking.istio.io"], "since": "0.21.0"},
		{"watch": ["ingresses.networking.k8s.io"], "since": "0.19.0"},
	],
	"istio-virtualservice": [
		{"watch": ["services"]},
		{"watch": ["virtualservices.networking.istio.io"], "in": [], "since": "0.7.4", "before": "0.12.0"},
		{"watch": ["virtualservices.networking.istio.io"], "since": "0.12.0"},
		{"verbs": ["get"], "on": ["gateways.networking.istio.io"], "before": "0.16.0"},
		{"watch": ["gateways.networking.istio.io"], "since": "0.16.0"},
		{"watch": ["ingresses.networking.k8s.io"], "since": "0.19.0"},
	],
	"ambassador-host": [
		{"watch": ["hosts.getambassador.io"]},
		{"verbs": ["get"], "on": ["services"], "in": [told.unknown], "name": told.unknown, "optional": true, "why": "a Host's address comes from the Service that it names"},
	],
	"contour-httpproxy": [{"watch": ["httpproxies.projectcontour.io"]}],
	"gloo-proxy": [
		{"verbs": ["list"], "on": ["proxies.gloo.solo.io"], "in": _option("gloo-namespace", ["gloo-system"]), "before": "0.21.0"},
		{"verbs": ["get"], "on": ["services"], "in": _option("gloo-namespace", ["gloo-system"]), "before": "0.21.0"},
		{"watch": ["proxies.gloo.solo.io", "virtualservices.gateway.solo.io", "gateways.gateway.solo.io", "services", "ingresses.networking.k8s.io"], "in": [], "since": "0.21.0"},
	],
	"traefik-proxy": [
		{"watch": _traefik("traefik.io"), "if": _switch("traefik-disable-new") == false},
		{"watch": _traefik("traefik.containo.us"), "before": "0.19.0", "if": _switch("traefik-disable-legacy") == false},
		{"watch": _traefik("traefik.containo.us"), "if": _switch("traefik-enable-legacy")},
	],
	"kong-tcpingress": [{"watch": ["tcpingresses.configuration.konghq.com"]}],
	"f5-virtualserver": [{"watch": ["virtualservers.cis.f5.com"]}],
	"f5-transportserver": [{"watch": ["transportservers.cis.f5.com"]}],
	"openshift-route": [{"watch": ["routes.route.openshift.io"]}],
	"skipper-routegroup": [{"verbs": ["list"], "on": [concat(".", ["routegroups", _group("skipper-routegroup-groupversion", "zalando.org")])]}],
	"unstructured": [{"watch": [regex.replace(name, `\.v\d+\w*(\.|$)`, "$1") | some name in _option("unstructured-resource", [])]}],
}

_generation := "--source=crd records the generation that it saw"

_watched := _option("namespace", [])

_registry := _option("namespace", ["default"])

_crd := sprintf("%ss.%s", [lower(_option("crd-source-kind", ["DNSEndpoint"])[0]), _group("crd-source-apiversion", "externaldns.k8s.io")])

_group(name, fallback) := split(_option(name, [fallback])[0], "/")[0]

_serves(types) := count(types & {type | some type in _option("service-type-filter", types)}) > 0

_traefik(group) := [concat(".", [resource, group]) | some resource in ["ingressroutes", "ingressroutetcps", "ingressrouteudps"]]

_option(name, fallback) := told.values(_keys(name), fallback)

_switch(name) := told.on(_keys(name), false)

# Every flag has a variable. An envFrom here holds the DNS provider's credentials, so only visible ones count.
_keys(name) := array.concat([concat("", ["--", name])], [concat("", ["$", variable]) |
	variable := concat("_", ["EXTERNAL_DNS", upper(replace(name, "-", "_"))])
	told.env[variable]
])
