package lib.scopecheck.programs.calico_kube_controllers

import data.lib.scopecheck.told

program := {
	"name": "calico-kube-controllers",
	"images": ["calico/kube-controllers"],
	"complete": false,
	"source": "https://github.com/projectcalico/calico",
	"read": ["3.30.0"],
	"files": ["kube-controllers/cmd/kube-controllers/main.go", "kube-controllers/pkg/config", "kube-controllers/pkg/controllers"],
}

# Left out: what it writes to free addresses, and the controllers that its configuration switches on.
needs contains row if {
	told.value(["$DATASTORE_TYPE"], "") == "kubernetes"
	some row in [
		{"watch": ["nodes", "pods"], "in": [], "why": "it frees the addresses of those that are gone"},
		{"watch": ["clusterinformations.crd.projectcalico.org", "ipamblocks.crd.projectcalico.org", "ippools.crd.projectcalico.org"], "in": [], "if": _stable, "why": "it frees addresses"},
		{"verbs": ["list", "watch", "update"], "on": ["kubecontrollersconfigurations.crd.projectcalico.org"], "in": [], "if": _stable, "optional": true, "why": "it reads its configuration there"},
	]
}

_stable := told.has(["$CALICO_API_GROUP"]) == false
