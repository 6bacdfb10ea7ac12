package lib.scopecheck.programs.nginx_ingress

import data.lib.scopecheck.told

program := {
	"name": "nginx-ingress",
	"images": ["nginx/nginx-ingress", "nginx-ic/nginx-plus-ingress"],
	"complete": true,
	"source": "https://github.com/nginx/kubernetes-ingress",
	"read": ["4.0.0", "5.0.0", "5.5.4"],
	"files": ["cmd/nginx-ingress", "internal/k8s"],
}

needs := [
	{"watch": ["ingresses.networking.k8s.io", "services", "pods", "endpointslices.discovery.k8s.io"], "in": _watched, "why": "it configures NGINX from them"},
	{"watch": ["secrets"], "in": told.values(["-watch-secret-namespace"], _watched), "why": "it serves the certificates in them"},
	{"watch": _kinds, "in": _watched, "if": _custom, "why": "-enable-custom-resources configures NGINX from them"},
	{"verbs": ["get"], "on": ["ingressclasses.networking.k8s.io"], "name": told.value(["-ingress-class"], "nginx"), "why": "it checks its class"},
	{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "why": "it records events on its pod"},
	{"verbs": ["update"], "on": ["pods"], "name": told.unknown, "optional": true, "why": "it labels its pod with its version"},
	{"verbs": ["get", "list", "watch"], "on": ["configmaps"], "in": _namespace_of("-nginx-configmaps"), "if": told.has(["-nginx-configmaps"]), "why": "-nginx-configmaps holds its settings"},
	{"watch": ["globalconfigurations.k8s.nginx.org"], "name": told.unknown, "in": _namespace_of("-global-configuration"), "if": told.both(_custom, told.has(["-global-configuration"])), "why": "-global-configuration holds its listeners"},
	{"watch": ["namespaces"], "if": _by_label, "why": "-watch-namespace-label picks among them"},
	{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "in": _watched, "if": told.on(["-report-ingress-status"], false), "why": "-report-ingress-status publishes its address"},
	{"verbs": ["update"], "on": [concat("/", [kind, "status"]) | some kind in _kinds], "in": _watched, "if": _custom, "optional": true, "why": "it reports whether they are valid"},
	{"lock": "leases", "name": told.value(["-leader-election-lock-name"], "nginx-ingress-leader-election"), "if": told.on(["-enable-leader-election"], true)},
	{"events": "", "in": _watched},
	{"unchecked": "what App Protect, cert-manager and ExternalDNS add", "if": true in {told.on([flag], false) | some flag in _integrations}},
]

_integrations := ["-enable-app-protect", "-enable-app-protect-dos", "-enable-cert-manager", "-enable-external-dns"]

_by_label := told.value(["-watch-namespace-label"], "") != ""

_watched := told.pick(_by_label, [told.unknown], told.values(["-watch-namespace"], []))

_custom := told.on(["-enable-custom-resources"], true)

_kinds := ["policies.k8s.nginx.org", "transportservers.k8s.nginx.org", "virtualserverroutes.k8s.nginx.org", "virtualservers.k8s.nginx.org"]

_namespace_of(flag) := [split(told.value([flag], ""), "/")[0]]
