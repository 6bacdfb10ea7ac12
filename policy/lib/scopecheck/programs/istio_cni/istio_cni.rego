package lib.scopecheck.programs.istio_cni

import data.lib.scopecheck.told

program := {
	"name": "istio-cni",
	"images": ["istio/install-cni", "istio-release/install-cni", "istio-testing/install-cni", "release/install-cni", "testing/install-cni"],
	"commands": ["", "install-cni"],
	"complete": true,
	"source": "https://github.com/istio/istio",
	"read": ["1.22.0", "1.30.3"],
	"files": ["cni/pkg/cmd/root.go", "cni/pkg/plugin", "cni/pkg/nodeagent", "cni/pkg/repair"],
}

needs := [
	{"verbs": ["get"], "on": ["pods"], "in": [], "why": "the plugin that it installs reads each new pod with its token"},
	{"watch": ["pods"], "in": [], "if": true in {_repairs, _ambient}, "why": "it follows its node's pods"},
	{"verbs": ["get", "list", "watch"], "on": ["namespaces"], "if": _ambient, "why": "a namespace's label puts its pods in the ambient mesh"},
	{"verbs": ["patch"], "on": ["pods/status"], "in": [], "if": _ambient, "why": "it marks the pods whose traffic it redirects"},
	{"verbs": ["get"], "on": ["daemonsets.apps", "nodes"], "name": told.unknown, "if": _ambient, "optional": true, "why": "on stopping it tells an upgrade from a removal"},
	{"verbs": ["delete"], "on": ["pods"], "in": [], "if": _remedy == "delete", "why": "it deletes pods that started before its plugin"},
	{"verbs": ["patch"], "on": ["pods/status"], "in": [], "if": _remedy == "label", "why": "it labels pods that started before its plugin"},
	{"events": "", "in": [], "if": _repairs},
]

_ambient := told.on(["--ambient-enabled", "$AMBIENT_ENABLED"], false)

_repairs := told.on(["--repair-enabled", "$REPAIR_ENABLED"], true)

_remedy := "none" if {
	true in {_repairs == false, told.on(["$REPAIR_REPAIR_PODS"], false)}
} else := "delete" if {
	told.on(["--repair-delete-pods", "$REPAIR_DELETE_PODS"], false)
} else := told.pick(told.on(["--repair-label-pods", "$REPAIR_LABEL_PODS"], false), "label", "none")
