package lib.scopecheck.programs.cockroach_self_signer

import data.lib.scopecheck.told

program := {
	"name": "cockroach-self-signer",
	"images": ["cockroach-self-signer-cert"],
	"complete": true,
	"source": "https://github.com/cockroachdb/helm-charts",
	"read": [],
	"files": ["cmd/self-signer", "pkg/generator", "pkg/kube", "pkg/resource"],
}

needs := [object.union(row, {"in": told.values(["--namespace", "$NAMESPACE"], [told.namespace])}) | some word in told.words; some row in _commands[word]]

_commands := {
	"generate": [_issues],
	"rotate": [
		_issues,
		{"verbs": ["get"], "on": ["statefulsets.apps"], "name": told.value(["$STATEFULSET_NAME"], told.unknown), "why": _restarts},
		{"verbs": ["get", "delete"], "on": ["pods"], "name": told.unknown, "why": _restarts},
	],
	"cleanup": [{"verbs": ["get", "delete"], "on": ["secrets"], "name": told.unknown, "why": "it removes the certificates"}],
}

_issues := {"verbs": ["get", "create", "update"], "on": ["secrets"], "why": "it issues the certificates"}

_restarts := "it restarts each node with its new certificate"
