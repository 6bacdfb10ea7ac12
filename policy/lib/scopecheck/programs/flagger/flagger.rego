package lib.scopecheck.programs.flagger

import data.lib.scopecheck.told

program := {
	"name": "flagger",
	"images": ["fluxcd/flagger"],
	"commands": ["", "flagger"],
	"complete": true,
	"source": "https://github.com/fluxcd/flagger",
	"read": ["1.38.0", "1.43.0", "1.44.0"],
	"files": ["cmd/flagger/main.go", "pkg/controller", "pkg/canary", "pkg/router"],
}

# Left out: what only some Canaries name, such as an autoscaler, a DaemonSet or a provider of their own.
needs := [
	{"watch": ["alertproviders.flagger.app", "canaries.flagger.app", "metrictemplates.flagger.app"], "in": _watched, "why": "it runs each Canary's analysis"},
	{"verbs": ["get"], "on": ["canaries.flagger.app"], "in": _watched, "why": "it runs each Canary's analysis"},
	{"verbs": ["update"], "on": ["canaries.flagger.app/status"], "in": _watched, "why": "it records how far a Canary is"},
	{"verbs": ["update"], "on": ["canaries.flagger.app", "canaries.flagger.app/finalizers"], "in": _watched, "optional": true, "why": "a Canary holds its finalizer, and owns what it makes"},
	{"verbs": ["get", "create", "update", "patch"], "on": ["deployments.apps"], "in": _watched, "why": "it keeps a primary copy of each target"},
	{"verbs": _writes, "on": ["services"], "in": _watched, "why": "it keeps one for the primary and one for the canary"},
	{"verbs": _writes, "on": ["configmaps", "secrets"], "in": _watched, "if": told.on(["-enable-config-tracking"], true), "optional": true, "why": "it copies a target's configuration"},
	{"verbs": _writes, "on": object.get(_routes, _provider, []), "in": _watched, "if": _routes_here, "optional": true, "why": "-mesh-provider shifts traffic with them"},
	{"verbs": _writes, "on": ["traefikservices.traefik.io"], "in": _watched, "since": "1.43.0", "if": told.both(_routes_here, _provider == "traefik"), "optional": true, "why": "-mesh-provider shifts traffic with them"},
	{"lock": "leases", "name": "flagger-leader-election", "in": told.values(["-namespace"], told.values(["-leader-election-namespace"], ["kube-system"])), "if": told.on(["-enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_writes := ["get", "create", "update"]

_watched := told.values(["-namespace"], [])

_provider := split(told.value(["-mesh-provider"], "istio"), ":")[0]

_routes_here := told.has(["-kubeconfig-service-mesh"]) == false

_routes := {
	"apisix": ["apisixroutes.apisix.apache.org"],
	"appmesh": ["virtualnodes.appmesh.k8s.aws", "virtualservices.appmesh.k8s.aws"],
	"contour": ["httpproxies.projectcontour.io"],
	"gatewayapi": ["httproutes.gateway.networking.k8s.io"],
	"gloo": ["routetables.gateway.solo.io"],
	"istio": ["destinationrules.networking.istio.io", "virtualservices.networking.istio.io"],
	"linkerd": ["trafficsplits.split.smi-spec.io"],
	"nginx": ["ingresses.networking.k8s.io"],
	"skipper": ["ingresses.networking.k8s.io"],
	"smi": ["trafficsplits.split.smi-spec.io"],
}
