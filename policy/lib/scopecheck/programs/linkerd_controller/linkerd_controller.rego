package lib.scopecheck.programs.linkerd_controller

import data.lib.scopecheck.told

program := {
	"name": "linkerd-controller",
	"images": ["linkerd/controller", "linkerd/policy-controller"],
	"commands": ["", "controller", "linkerd-policy-controller"],
	"complete": true,
	"source": "https://github.com/linkerd/linkerd2",
	"read": ["24.2.4", "25.10.7", "26.8.3"],
	"files": ["controller/cmd", "controller/api/destination", "controller/identity", "policy-controller/runtime/src"],
}

# The versions are those of the edge releases.
needs contains row if some row in object.get(_by_program, _program, [])

_program := "policy" if {
	true in {told.command == "linkerd-policy-controller", told.has(["--admission-addr"])}
} else := concat("", array.slice(told.words, 0, 1))

_by_program := {
	"sp-validator": [{"watch": []}],
	"identity": [
		{"verbs": ["create"], "on": ["tokenreviews.authentication.k8s.io"], "why": "it learns which account a proxy runs as"},
		{"events": "", "in": []},
	],
	"proxy-injector": [
		{"watch": ["namespaces", "pods", "replicationcontrollers", "cronjobs.batch", "jobs.batch", "daemonsets.apps", "deployments.apps", "replicasets.apps", "statefulsets.apps"], "in": [], "why": "it reads a pod's namespace and owner"},
		{"events": "", "in": []},
	],
	"heartbeat": [
		{"verbs": ["get"], "on": ["configmaps"], "name": "linkerd-config", "optional": true, "why": "it reports on the installation"},
		{"verbs": ["list"], "on": ["serviceprofiles.linkerd.io"], "in": [], "optional": true, "why": "it reports on the installation"},
	],
	"destination": [
		{"watch": ["endpoints", "nodes", "pods", "services", "jobs.batch", "replicasets.apps", "serviceprofiles.linkerd.io", "servers.policy.linkerd.io", _external], "in": [], "why": "it tells proxies where each service runs"},
		{"watch": ["secrets"], "in": _home, "why": "they name the clusters that it is linked to"},
		{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "if": _slices, "why": "it tells proxies where each service runs"},
		{"verbs": ["create", "update", "delete"], "on": ["endpointslices.discovery.k8s.io"], "in": [], "if": _slices, "optional": true, "why": "it keeps those of external workloads"},
		{"lock": "leases", "name": "linkerd-destination-endpoint-write", "in": _home, "if": _slices},
	],
	"policy": [
		{"watch": array.concat(["pods", "services", _external], _policies), "in": [], "why": "it tells proxies what to admit"},
		{"verbs": ["get"], "on": ["deployments.apps"], "name": told.unknown, "why": "its Deployment owns its lock"},
		{"verbs": ["get", "patch"], "on": ["leases.coordination.k8s.io"], "name": "policy-controller-write", "why": "it elects a leader"},
		{"unchecked": "the routes that it reads and reports on"},
	],
}

_home := told.values(["-controller-namespace"], ["linkerd"])

_slices := told.on(["-enable-endpoint-slices"], true)

_external := "externalworkloads.workload.linkerd.io"

_policies := [concat(".", [kind, "policy.linkerd.io"]) |
	some kind in ["authorizationpolicies", "meshtlsauthentications", "networkauthentications", "serverauthorizations", "servers"]
]
