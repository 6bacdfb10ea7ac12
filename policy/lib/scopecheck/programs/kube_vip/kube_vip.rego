package lib.scopecheck.programs.kube_vip

import data.lib.scopecheck.told

program := {
	"name": "kube-vip",
	"images": ["kube-vip/kube-vip", "plndr/kube-vip"],
	"complete": false,
	"source": "https://github.com/kube-vip/kube-vip",
	"read": ["0.8.0", "1.2.3"],
	"files": ["pkg/manager", "pkg/services", "pkg/cluster", "pkg/endpoints", "pkg/kubevip/config_envvar.go"],
}

# As a static pod it uses the node's admin.conf. Left out: egress, node labels, and a lock for each Service.
needs contains row if {
	told.on(["--services", "$svc_enable"], false)
	some row in [
		{"verbs": ["get", "watch"], "on": ["services"], "in": _watched, "why": "it announces each LoadBalancer's address"},
		{"verbs": ["update"], "on": ["services", "services/status"], "in": _watched, "optional": true, "why": "it publishes the address and the node that holds it"},
	]
}

_watched := told.values(["$svc_namespace"], [])
