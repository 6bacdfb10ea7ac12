package lib.scopecheck.programs.kubernetes_replicator

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-replicator",
	"images": ["mittwald/kubernetes-replicator"],
	"complete": true,
	"source": "https://github.com/mittwald/kubernetes-replicator",
	"read": ["2.4.0", "2.9.0", "2.10.0", "2.12.4"],
	"files": ["main.go", "replicate"],
}

needs := array.flatten([
	{"watch": ["namespaces"], "why": "it pushes copies into new namespaces"},
	_replicates("secrets", "--replicate-secrets", "2.4.0"),
	_replicates("configmaps", "--replicate-configmaps", "2.4.0"),
	_replicates("roles.rbac.authorization.k8s.io", "--replicate-roles", "2.4.0"),
	_replicates("rolebindings.rbac.authorization.k8s.io", "--replicate-role-bindings", "2.4.0"),
	_replicates("serviceaccounts", "--replicate-service-accounts", "2.9.0"),
])

_replicates(kind, flag, since) := [object.union(row, {"in": [], "since": since, "if": told.on([flag], true)}) | some row in [
	{"watch": [kind], "why": "it is not ready until it has read every kind that it replicates"},
	{"verbs": ["create", "update", "patch", "delete"], "on": [kind], "optional": true, "why": "it keeps the copies"},
]]
