package lib.scopecheck.programs.crossplane

import data.lib.scopecheck.told

program := {
	"name": "crossplane",
	"images": ["crossplane/crossplane"],
	"complete": false,
	"source": "https://github.com/crossplane/crossplane",
	"read": ["2.3.4"],
	"files": ["cmd/crossplane", "internal/controller", "internal/initializer"],
}

needs := [object.union({"in": []}, row) | some row in _commands[concat(" ", array.slice(told.words, 0, 2))]]

_commands := {
	"core init": [
		{"verbs": ["get", "create", "patch"], "on": [_definitions, "locks.pkg.crossplane.io"], "why": "it installs its kinds"},
		{"verbs": ["get", "create"], "on": ["secrets"], "in": _home, "why": "it issues its certificates"},
	],
	"core start": [
		{"watch": array.flatten([_packages, _compositions, _definitions]), "why": "it installs packages, and composes resources"},
		{"verbs": ["create", "update"], "on": [_definitions], "why": "it defines the kinds of packages and compositions"},
		{"verbs": ["list", "watch", "create", "patch"], "on": ["deployments.apps", "services", "serviceaccounts"], "in": _home, "why": "it runs providers and functions"},
		{"watch": ["usages.protection.crossplane.io", "clusterusages.protection.crossplane.io"], "since": "2.0.0", "if": told.on(["--enable-usages"], true), "why": "it protects what is in use"},
		{"watch": ["operations.ops.crossplane.io", "cronoperations.ops.crossplane.io", "watchoperations.ops.crossplane.io"], "if": told.on(["--enable-operations"], false), "why": "--enable-operations is on"},
		_lock("core"),
	],
	"rbac init": [{"verbs": ["get"], "on": [_definitions], "name": told.unknown, "why": "it waits for Crossplane's kinds"}],
	"rbac start": [
		{"watch": ["providerrevisions.pkg.crossplane.io", "compositeresourcedefinitions.apiextensions.crossplane.io", "deployments.apps"], "why": _grants},
		{"verbs": ["list", "watch", "create", "update"], "on": ["clusterroles.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"], "why": _grants},
		{"verbs": ["escalate", "bind"], "on": ["clusterroles.rbac.authorization.k8s.io"], "optional": true, "why": _grants},
		_lock("rbac"),
	],
}

_lock(part) := {
	"lock": "leases", "name": concat("-", ["crossplane-leader-election", part]), "in": [told.namespace],
	"if": told.on(["--leader-election", "$LEADER_ELECTION"], false),
}

_packages := [concat("", [kind, ".pkg.crossplane.io"]) |
	some kind in ["providers", "providerrevisions", "configurations", "configurationrevisions", "functions", "functionrevisions", "locks", "imageconfigs"]
]

_compositions := [concat("", [kind, ".apiextensions.crossplane.io"]) | some kind in ["compositeresourcedefinitions", "compositions", "compositionrevisions"]]

_definitions := "customresourcedefinitions.apiextensions.k8s.io"

_grants := "it grants each provider and composition its permissions"

_home := told.values(["--namespace", "$POD_NAMESPACE"], ["crossplane-system"])
