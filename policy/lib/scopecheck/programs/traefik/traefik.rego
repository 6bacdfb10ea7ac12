package lib.scopecheck.programs.traefik

import data.lib.scopecheck.told

program := {
	"name": "traefik",
	"images": ["traefik", "rancher/mirrored-library-traefik"],
	"complete": true,
	"source": "https://github.com/traefik/traefik",
	"read": ["1.7.34", "2.0.0", "2.3.0", "2.4.0", "2.5.0", "2.6.0", "2.10.0", "3.0.0", "3.1.0", "3.1.2", "3.2.0", "3.4.0", "3.6.0", "3.7.9"],
	"files": ["pkg/cli/loader_file.go", "pkg/provider/kubernetes/*/client.go", "pkg/provider/kubernetes/*/kubernetes.go"],
}

# A provider serves no route until every one of its informers has filled.
needs contains object.union({"in": _namespaces(provider), "why": sprintf("the %s provider waits for them", [provider])}, row) if {
	some provider, rows in _by_provider
	_enabled(provider)
	some row in rows
}

needs contains {"unchecked": sprintf("its static configuration, %s, is not among the mounted files", [path])} if {
	path := _named_files[0]
	_file == {}
}

_by_provider := {
	"kubernetes": [{"watch": ["ingresses.extensions", "services", "endpoints"], "before": "2.0.0"}],
	"kubernetesIngress": array.concat(_backends, [
		{"watch": ["ingresses.extensions"], "before": "2.5.0"},
		{"watch": ["ingresses.networking.k8s.io"], "since": "2.5.0"},
		{"watch": ["ingressclasses.networking.k8s.io"], "since": "2.3.0", "before": "3.1.2", "if": _on("kubernetesIngress.disableIngressClassLookup") == false},
		{"watch": ["nodes"], "since": "3.1.0", "before": "3.1.2"},
		# From 3.1.2, disableIngressClassLookup alone no longer stops the informer.
		{"watch": ["ingressclasses.networking.k8s.io", "nodes"], "since": "3.1.2", "if": _on("kubernetesIngress.disableClusterScopeResources") == false},
		{"verbs": ["update"], "on": ["ingresses.extensions/status"], "before": "2.2.0", "optional": true, "if": _publishes, "why": "it publishes its address"},
		{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "since": "2.5.0", "optional": true, "if": _publishes, "why": "it publishes its address"},
	]),
	"kubernetesCRD": array.concat(_backends, [
		{"watch": ["ingresses.extensions"], "before": "2.3.4"},
		{"watch": _in_group("traefik.containo.us", ["ingressroutes", "ingressroutetcps", "middlewares", "tlsoptions"]), "before": "3.0.0"},
		{"watch": ["traefikservices.traefik.containo.us"], "since": "2.1.0", "before": "3.0.0"},
		{"watch": ["ingressrouteudps.traefik.containo.us", "tlsstores.traefik.containo.us"], "since": "2.2.0", "before": "3.0.0"},
		{"watch": ["serverstransports.traefik.containo.us"], "since": "2.4.0", "before": "3.0.0"},
		{"watch": ["middlewaretcps.traefik.containo.us"], "since": "2.5.0", "before": "3.0.0"},
		{"watch": _in_group("traefik.io", ["ingressroutes", "ingressroutetcps", "ingressrouteudps", "middlewares", "middlewaretcps"]), "since": "2.10.0"},
		{"watch": _in_group("traefik.io", ["serverstransports", "tlsoptions", "tlsstores", "traefikservices"]), "since": "2.10.0"},
		{"watch": ["serverstransporttcps.traefik.io"], "since": "3.0.0"},
		{"watch": ["nodes"], "since": "3.1.0", "before": "3.1.2"},
		{"watch": ["nodes"], "since": "3.1.2", "if": _on("kubernetesCRD.disableClusterScopeResources") == false},
		{"watch": ["configmaps"], "since": "3.4.0"},
	]),
	"kubernetesGateway": array.concat(_backends, [
		{"watch": ["gatewayclasses.networking.x-k8s.io"], "in": [], "before": "2.6.0"},
		{"watch": ["gateways.networking.x-k8s.io", "httproutes.networking.x-k8s.io"], "before": "2.6.0"},
		{"watch": ["tcproutes.networking.x-k8s.io", "tlsroutes.networking.x-k8s.io"], "since": "2.5.0", "before": "2.6.0"},
		{"watch": ["namespaces", "gatewayclasses.gateway.networking.k8s.io"], "in": [], "since": "2.6.0"},
		{"watch": _gateway(["gateways", "httproutes"]), "since": "2.6.0"},
		{"watch": _gateway(["tcproutes", "tlsroutes"]), "since": "2.6.0", "before": "3.0.0"},
		{"watch": _gateway(["tcproutes", "tlsroutes"]), "since": "3.0.0", "if": _experimental},
		{"watch": _gateway(["referencegrants"]), "since": "3.0.0"},
		{"watch": _gateway(["grpcroutes"]), "since": "3.2.0"},
		{"watch": ["configmaps", "backendtlspolicies.gateway.networking.k8s.io"], "since": "3.2.0", "before": "3.6.0", "if": _experimental},
		{"watch": ["configmaps", "backendtlspolicies.gateway.networking.k8s.io"], "since": "3.6.0"},
		{"watch": _gateway(["tlsroutes"]), "since": "3.7.0", "if": _experimental == false},
		object.union(_status(["gatewayclasses"]), {"in": [], "since": "2.6.0"}),
		object.union(_status(["gateways"]), {"since": "2.6.0"}),
		object.union(_status(["httproutes"]), {"since": "3.1.0"}),
		object.union(_status(["tcproutes", "tlsroutes"]), {"since": "3.1.0", "if": _experimental}),
		object.union(_status(["grpcroutes"]), {"since": "3.2.0"}),
		object.union(_status(["backendtlspolicies"]), {"since": "3.2.0", "before": "3.6.0", "if": _experimental}),
		object.union(_status(["backendtlspolicies"]), {"since": "3.6.0"}),
		object.union(_status(["tlsroutes"]), {"since": "3.7.0", "if": _experimental == false}),
	]),
	"kubernetesIngressNGINX": [
		{"watch": ["ingresses.networking.k8s.io", "services", "secrets", "endpointslices.discovery.k8s.io"]},
		{"watch": ["configmaps"], "since": "3.7.0"},
		{"watch": ["ingressclasses.networking.k8s.io"], "optional": true, "if": _namespaces("kubernetesIngressNGINX") == [], "why": "it otherwise ignores ingressClassName"},
		{"verbs": ["list"], "on": ["namespaces"], "if": _values("kubernetesIngressNGINX.watchNamespaceSelector") != [], "why": "watchNamespaceSelector picks them by label"},
		{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "optional": true, "if": _publishes_as_nginx, "why": "it publishes its address"},
	],
	"knative": [
		{"watch": ["ingresses.networking.internal.knative.dev", "services", "secrets"]},
		{"verbs": ["update"], "on": ["ingresses.networking.internal.knative.dev/status"], "optional": true, "why": "it tells Knative that a route is ready"},
	],
}

_backends := [
	{"watch": ["services", "secrets"]},
	{"watch": ["endpoints"], "before": "3.1.0"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "3.1.0"},
]

_in_group(group, resources) := [concat(".", [resource, group]) | some resource in resources]

_gateway(resources) := _in_group("gateway.networking.k8s.io", resources)

_status(resources) := {"verbs": ["update"], "on": _in_group("gateway.networking.k8s.io/status", resources), "optional": true, "why": "it reports what it accepted"}

_experimental := _on("kubernetesGateway.experimentalChannel")

_publishes := true in {_enabled("kubernetesIngress.ingressEndpoint"), _on("kubernetesIngress.reportNodeInternalIPs")}

_publishes_as_nginx := {_values("kubernetesIngressNGINX.publishService"), _values("kubernetesIngressNGINX.publishStatusAddress")} != {[]}

_namespaces(provider) := [told.unknown] if _values(concat(".", [provider, "watchNamespaceSelector"])) != []

else := array.concat(_values(concat(".", [provider, "namespaces"])), _values(concat(".", [provider, "watchNamespace"])))
