package lib.scopecheck.programs.kiali_operator

import data.lib.scopecheck.told

program := {
	"name": "kiali-operator",
	"images": ["kiali/kiali-operator"],
	"complete": false,
	"source": "https://github.com/kiali/kiali-operator",
	"read": ["2.29.0"],
	"files": ["watches-k8s.yaml", "roles/default/kiali-deploy"],
}

# What it must hold to grant it to each Kiali is missing here.
needs := [object.union({"in": told.values(["$WATCH_NAMESPACE"], []), "why": "it installs each Kiali"}, row) | some row in [
	{"verbs": ["get", "list", "watch", "update"], "on": ["kialis.kiali.io"]},
	{"verbs": ["update"], "on": ["kialis.kiali.io/status"]},
	{"watch": ["secrets"], "since": "2.29.0", "why": "it notices the Secrets of further clusters"},
	{"verbs": ["get", "create", "patch"], "on": ["configmaps", "services", "serviceaccounts", "deployments.apps"], "in": [told.unknown]},
	{"lock": "leases", "name": told.value(["--leader-election-id"], told.unknown), "in": [told.namespace], "if": told.on(["--leader-elect"], false), "why": "it elects a leader"},
]]
