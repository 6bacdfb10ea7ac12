package lib.scopecheck.programs.aws_load_balancer_controller

import data.lib.scopecheck.told

program := {
	"name": "aws-load-balancer-controller",
	"images": ["aws-load-balancer-controller"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/aws-load-balancer-controller",
	"read": ["2.0.0", "2.2.0", "2.4.0", "2.5.0", "2.8.1", "2.13.0", "2.14.0", "2.17.0", "3.2.0", "3.5.0"],
	"files": ["controllers", "main.go", "pkg/config/feature_gates.go", "pkg/config/runtime_config.go"],
}

needs contains object.union({"in": _watched}, row) if some row in [
	{"verbs": ["list", "watch", "patch"], "on": ["ingresses.networking.k8s.io"], "why": "it makes a load balancer for each, and holds a finalizer"},
	{"watch": ["ingressclasses.networking.k8s.io", "ingressclassparams.elbv2.k8s.aws"], "in": [], "since": "2.2.0", "why": "they configure its load balancers"},
	{"verbs": ["list", "watch", "create", "patch", "delete"], "on": ["targetgroupbindings.elbv2.k8s.aws"], "why": "it keeps one for each backend"},
	{"watch": ["services", "pods", "nodes"], "why": "it registers them as targets"},
	{"watch": ["endpoints"], "before": "2.14.0", "if": told.on(["--enable-endpoint-slices"], false) == false, "why": "it finds the pods behind each Service"},
	{"watch": ["endpoints"], "since": "2.14.0", "if": told.on(["--enable-endpoint-slices"], true) == false, "why": "it finds the pods behind each Service"},
	{"watch": ["endpointslices.discovery.k8s.io"], "before": "2.14.0", "if": told.on(["--enable-endpoint-slices"], false), "why": "it finds the pods behind each Service"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "2.14.0", "if": told.on(["--enable-endpoint-slices"], true), "why": "it finds the pods behind each Service"},
	{"watch": ["secrets"], "before": "2.4.1", "why": "it follows the credentials of OIDC actions"},
	{"verbs": ["patch"], "on": ["services"], "if": _gate("EnableServiceController", true), "why": "it holds a finalizer on each LoadBalancer Service"},
	{"verbs": ["patch"], "on": ["services/status"], "optional": true, "if": _gate("EnableServiceController", true), "why": "it publishes each load balancer's address"},
	{"verbs": ["patch"], "on": ["ingresses.networking.k8s.io/status"], "optional": true, "why": "it publishes each load balancer's address"},
	{"verbs": ["patch"], "on": ["targetgroupbindings.elbv2.k8s.aws/status", "pods/status"], "optional": true, "why": "it reports each target's health"},
	{"watch": ["globalaccelerators.aga.k8s.aws"], "if": _gate("GlobalAcceleratorController", false), "why": "GlobalAcceleratorController reconciles them"},
	{
		"verbs": ["patch"], "on": ["globalaccelerators.aga.k8s.aws", "globalaccelerators.aga.k8s.aws/status"], "optional": true,
		"if": _gate("GlobalAcceleratorController", false), "why": "GlobalAcceleratorController holds a finalizer on each, and reports on it",
	},
	{"watch": ["namespaces"], "optional": true, "why": "an IngressClass may be limited to some namespaces"},
	{"events": ""},
]

needs contains object.union(row, {"name": _election, "in": told.values(["--leader-election-namespace"], [told.namespace])}) if {
	told.on(["--enable-leader-election"], true)
	some row in [
		{"lock": "configmaps", "before": "2.5.0"},
		{"lock": "configmapsleases", "since": "2.5.0", "before": "2.8.1"},
		{"lock": "leases", "since": "2.8.1"},
	]
}

# From 3.2 both gates default to on, and switch themselves off in a cluster without the Gateway API.
needs contains object.union_n([{"in": _watched, "why": sprintf("%s serves Gateways", [gate])}, row, when]) if {
	some gate, routes in {
		"ALBGatewayAPI": ["httproutes.gateway.networking.k8s.io", "grpcroutes.gateway.networking.k8s.io"],
		"NLBGatewayAPI": ["tcproutes.gateway.networking.k8s.io", "tlsroutes.gateway.networking.k8s.io", "udproutes.gateway.networking.k8s.io"],
	}
	_gate(gate, true)
	when := told.pick(_gate(gate, false), {}, {"since": "3.2.0", "optional": true})
	some row in [
		{"watch": routes},
		{"watch": ["gatewayclasses.gateway.networking.k8s.io"], "in": []},
		{"watch": ["gateways.gateway.networking.k8s.io", "loadbalancerconfigurations.gateway.k8s.aws", "targetgroupconfigurations.gateway.k8s.aws"]},
		{"watch": ["referencegrants.gateway.networking.k8s.io", "listenerruleconfigurations.gateway.k8s.aws"], "since": "2.13.4"},
		{"verbs": ["patch"], "on": ["gateways.gateway.networking.k8s.io", "gateways.gateway.networking.k8s.io/status"], "optional": true},
		{"verbs": ["patch"], "on": ["gatewayclasses.gateway.networking.k8s.io", "gatewayclasses.gateway.networking.k8s.io/status"], "in": [], "optional": true},
		{"verbs": ["patch"], "on": [concat("/", [route, "status"]) | some route in routes], "optional": true},
		{"watch": ["listenersets.gateway.networking.k8s.io"], "since": "3.2.0", "optional": true, "if": _gate("GatewayListenerSet", true)},
	]
}

_watched := told.values(["--watch-namespace"], [])

_election := told.value(["--leader-election-id"], "aws-load-balancer-controller-leader")

_gate(name, fallback) := told.gate(["--feature-gates"], name, fallback)
