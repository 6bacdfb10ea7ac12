package lib.scopecheck.programs.tigera_operator

import data.lib.scopecheck.told

program := {
	"name": "tigera-operator",
	"images": ["tigera/operator"],
	"commands": ["", "operator"],
	"complete": true,
	"source": "https://github.com/tigera/operator",
	"read": ["1.38.0", "1.40.0", "1.43.0"],
	"files": ["cmd/main.go", "pkg/controller/installation/core_controller.go", "pkg/imports/crds/crds.go"],
}

needs := [
	{"verbs": ["get", "delete"], "on": [_installations], "in": [], "why": "-pre-delete removes Calico, and waits for that"},
	{"verbs": ["delete"], "on": ["apiservers.operator.tigera.io"], "in": [], "why": "-pre-delete removes Calico"},
	{"verbs": ["delete"], "on": ["goldmanes.operator.tigera.io", "whiskers.operator.tigera.io"], "in": [], "since": "1.40.0", "why": "-pre-delete removes Calico"},
] if {
	told.on(["-pre-delete"], false)
} else := [
	{"watch": [_installations, "imagesets.operator.tigera.io", "tigerastatuses.operator.tigera.io", "configmaps", "secrets"], "in": [], "why": "it reconciles its Installation"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["daemonsets.apps", "deployments.apps", "namespaces", "serviceaccounts", "services"], "in": [], "why": "it deploys Calico"},
	{"verbs": ["list", "watch", "create"], "on": ["clusterroles.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"], "why": "it deploys Calico"},
	{"verbs": ["list", "watch", "create"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "if": told.on(["-manage-crds"], false), "why": "-manage-crds installs them"},
	{"lock": "leases", "name": "operator-lock", "if": told.on(["-enable-leader-election"], true)},
	{"unchecked": "what its other controllers ask, and what the roles that it makes grant"},
]

_installations := "installations.operator.tigera.io"
