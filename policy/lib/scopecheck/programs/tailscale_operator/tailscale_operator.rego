package lib.scopecheck.programs.tailscale_operator

import data.lib.scopecheck.told

program := {
	"name": "tailscale-operator",
	"images": ["tailscale/k8s-operator"],
	"complete": true,
	"source": "https://github.com/tailscale/tailscale",
	"read": ["1.78.0", "1.84.0", "1.86.0", "1.96.0", "1.102.3"],
	"files": ["cmd/k8s-operator", "k8s-operator/reconciler", "ipn/store/kubestore"],
}

# Left out: what only a Recorder, a ProxyGroup or another of its kinds makes it write.
needs := [
	{"watch": ["services", "ingresses.networking.k8s.io"], "in": [], "why": "it puts them on the tailnet"},
	{"verbs": ["update"], "on": ["services", "services/status", "ingresses.networking.k8s.io", "ingresses.networking.k8s.io/status"], "in": [], "why": "it holds a finalizer on them, and publishes their address"},
	{"watch": _own(["connectors", "dnsconfigs", "proxyclasses", "proxygroups", "recorders"]), "in": [], "why": "it reconciles them"},
	{"watch": _own(["proxygrouppolicies", "tailnets"]), "in": [], "since": "1.96.0", "why": "it reconciles them"},
	{"watch": _own(["peerrelays"]), "in": [], "since": "1.102.0", "why": "it reconciles them"},
	{"watch": ["configmaps", "pods", "secrets", "serviceaccounts", "deployments.apps", "statefulsets.apps", "roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"], "in": _home, "why": "it follows its proxies"},
	{"verbs": ["create", "update"], "on": ["secrets", "services", "statefulsets.apps"], "in": _home, "why": "it runs a proxy for each"},
	{"verbs": ["deletecollection"], "on": ["secrets", "services", "statefulsets.apps"], "in": _home, "optional": true, "why": "it removes a proxy"},
	{"verbs": ["get"], "on": ["secrets"], "name": told.value(["$OPERATOR_SECRET"], ""), "if": told.has(["$OPERATOR_SECRET"]), "why": "it keeps its own state there"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": _home, "before": "1.84.0", "why": "it follows its proxies"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "since": "1.84.0", "why": "it follows the pods behind a Service"},
	{"watch": ["ingressclasses.networking.k8s.io"], "optional": true, "why": "it checks its class for each Ingress"},
	{"watch": ["nodes"], "since": "1.86.0", "why": "it publishes their addresses for static endpoints"},
	{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "servicemonitors.monitoring.coreos.com", "why": "it learns whether it can make ServiceMonitors"},
	{"events": "", "in": []},
	{"unchecked": "whom it impersonates as the API server's proxy", "if": told.value(["$APISERVER_PROXY"], "false") == "true"},
]

_home := told.values(["$OPERATOR_NAMESPACE"], [told.namespace])

_own(kinds) := [concat(".", [kind, "tailscale.com"]) | some kind in kinds]
