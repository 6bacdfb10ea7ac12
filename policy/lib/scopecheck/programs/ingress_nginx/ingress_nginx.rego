package lib.scopecheck.programs.ingress_nginx

import data.lib.scopecheck.told

program := {
	"name": "ingress-nginx",
	"images": ["ingress-nginx/controller", "ingress-nginx/controller-chroot", "kubernetes-ingress-controller/nginx-ingress-controller", "bitnami/nginx-ingress-controller", "rancher/nginx-ingress-controller"],
	"complete": true,
	"source": "https://github.com/kubernetes/ingress-nginx",
	"read": ["0.30.0", "0.34.1", "0.49.3", "1.0.0", "1.3.0", "1.4.0", "1.11.0", "1.15.1"],
	"files": [
		"cmd/nginx/main.go",
		"internal/ingress/controller/status.go",
		"internal/ingress/controller/store/store.go",
		"internal/ingress/status/status.go",
		"internal/k8s/main.go",
		"pkg/flags/flags.go",
	],
}

needs contains row if some row in [
	{"watch": ["configmaps", "secrets", "services", "ingresses.networking.k8s.io"], "in": _watched, "why": "it builds the proxy's configuration from them"},
	{"watch": ["endpoints"], "in": _watched, "before": "1.4.0", "why": "it finds the pods behind each Service"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": _watched, "since": "1.4.0", "why": "it finds the pods behind each Service"},
	{"watch": ["ingressclasses.networking.k8s.io"], "since": "1.0.0", "before": "1.0.4", "why": "it exits when it cannot read its class"},
	{"watch": ["ingressclasses.networking.k8s.io"], "since": "1.0.4", "optional": true, "why": "it otherwise ignores ingressClassName"},
	{"watch": ["namespaces"], "since": "1.0.5", "if": _set("--watch-namespace-selector"), "why": "--watch-namespace-selector picks them by label"},
	{"verbs": ["get"], "on": ["namespaces"], "names": _watched, "if": _watched != [], "why": "it exits unless it finds the one in --watch-namespace"},
	{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "why": "it reads its own pod at start"},
	{"watch": ["pods"], "before": "0.40.0", "why": "it counts its replicas"},
	{"verbs": ["get"], "on": ["nodes"], "optional": true, "if": _knows_its_zone, "why": "--enable-topology-aware-routing reads its node's zone"},
	{"events": "", "in": _watched},
]

needs contains {"verbs": ["get"], "on": ["services"], "name": name, "in": [namespace], "why": sprintf("it exits unless it finds the Service in %s", [flag])} if {
	some flag in ["--publish-service", "--default-backend-service"]
	[namespace, name] := split(told.value([flag], ""), "/")
}

needs contains {"verbs": ["get"], "on": ["configmaps"], "name": name, "in": [namespace], "since": "0.34.0", "optional": true, "why": "it reads the one in --configmap at start"} if {
	[namespace, name] := split(told.value(["--configmap"], ""), "/")
}

# The proxy serves without a leader; only the leader publishes addresses.
needs contains object.union(row, {"optional": true}) if {
	not told.on(["--disable-leader-election"], false)
	some row in [
		{"lock": "configmaps", "name": concat("-", [_election, told.values(["--ingress-class"], ["nginx"])[0]]), "before": "1.0.0"},
		{"lock": "configmaps", "name": _election, "since": "1.0.0", "before": "1.3.0"},
		{"lock": "configmapsleases", "name": _election, "since": "1.3.0", "before": "1.3.1"},
		{"lock": "leases", "name": _election, "since": "1.3.1"},
	]
}

needs contains object.union(row, {"optional": true}) if {
	not told.on(["--disable-leader-election"], false)
	told.on(["--update-status"], true)
	some row in [
		{"verbs": ["get"], "on": ["ingresses.networking.k8s.io"], "in": _watched, "why": "it publishes each Ingress's address"},
		{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "in": _watched, "why": "it publishes each Ingress's address"},
		{"verbs": ["list"], "on": ["pods"], "if": _publishes_nodes, "why": "without --publish-service it publishes the addresses of its pods' nodes"},
		{"verbs": ["get"], "on": ["nodes"], "if": _publishes_nodes, "why": "without --publish-service it publishes the addresses of its pods' nodes"},
	]
}

_watched := told.values(["--watch-namespace"], [])

_election := told.value(["--election-id"], "ingress-controller-leader")

_knows_its_zone := told.on(["--enable-topology-aware-routing"], false)

_publishes_nodes := {_set("--publish-service"), _set("--publish-status-address")} == {false}

_set(flag) := told.value([flag], "") != ""
