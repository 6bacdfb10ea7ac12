package lib.scopecheck.programs.calico_node

import data.lib.scopecheck.told

program := {
	"name": "calico-node",
	"images": ["calico/node", "calico/typha"],
	"commands": ["", "calico-typha"],
	"complete": false,
	"source": "https://github.com/projectcalico/calico",
	"read": ["3.28.0", "3.29.0", "3.30.0", "3.32.0"],
	"files": ["libcalico-go/lib/backend/syncersv1", "libcalico-go/lib/backend/k8s/resources", "node/pkg/lifecycle", "typha/pkg/k8s/lookup.go"],
}

# Left out: what its CNI plugin and address management write, and the admin policies, whose kinds change between releases.
needs contains row if {
	lower(told.value(["$DATASTORE_TYPE", "$TYPHA_DATASTORETYPE"], "")) == "kubernetes"
	some row in [
		{"watch": array.concat(_core, _own(_kinds)), "in": [], "if": _reads_itself, "why": "it enforces network policy from them"},
		{"watch": _own(["tiers"]), "in": [], "since": "3.29.0", "if": _reads_itself, "why": "it enforces network policy from them"},
		{"watch": _own(["stagedglobalnetworkpolicies", "stagedkubernetesnetworkpolicies", "stagednetworkpolicies"]), "in": [], "since": "3.30.0", "if": _reads_itself, "why": "it previews staged policies"},
		{"verbs": ["get"], "on": ["nodes"], "if": _on_node, "why": "it records its addresses on its node"},
		{"verbs": ["update", "patch"], "on": ["nodes/status"], "if": _on_node, "why": "it records its addresses on its node, and that its network is up"},
	]
}

_core := ["namespaces", "nodes", "pods", "serviceaccounts", "services", "endpointslices.discovery.k8s.io", "networkpolicies.networking.k8s.io"]

_kinds := ["bgpconfigurations", "clusterinformations", "felixconfigurations", "globalnetworkpolicies", "globalnetworksets", "hostendpoints", "ippools", "networkpolicies", "networksets"]

# CALICO_API_GROUP moves its kinds to another group, which was not read.
_own(kinds) := [concat(".", [kind, "crd.projectcalico.org"]) | not told.has(["$CALICO_API_GROUP"]); some kind in kinds]

_on_node := told.has(["$NODENAME"])

# Behind Typha, a node is sent all this.
_reads_itself := told.value(["$FELIX_TYPHAK8SSERVICENAME"], "none") in {"none", ""}
