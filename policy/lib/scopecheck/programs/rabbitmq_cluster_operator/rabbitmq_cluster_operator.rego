package lib.scopecheck.programs.rabbitmq_cluster_operator

import data.lib.scopecheck.told

program := {
	"name": "rabbitmq-cluster-operator",
	"images": ["rabbitmqoperator/cluster-operator", "rabbitmq/cluster-operator"],
	"complete": true,
	"source": "https://github.com/rabbitmq/cluster-operator",
	"read": ["2.1.0", "2.17.0", "2.18.0", "2.20.0", "2.22.3"],
	"files": ["cmd/main.go", "internal/controller", "internal/resource/role.go", "internal/scaling"],
}

needs := [object.union({"in": told.values(["$OPERATOR_SCOPE_NAMESPACE"], []), "why": "it runs RabbitMQ clusters"}, row) | some row in [
	{"verbs": ["list", "watch", "update"], "on": ["rabbitmqclusters.rabbitmq.com"]},
	{"verbs": ["update"], "on": ["rabbitmqclusters.rabbitmq.com/status"], "before": "2.22.0"},
	{"verbs": ["patch"], "on": ["rabbitmqclusters.rabbitmq.com/status"], "since": "2.22.0"},
	{"verbs": ["list", "watch", "create", "update"], "on": _owned},
	{"verbs": ["list", "watch", "update"], "on": ["pods"], "why": "it labels the pods of a cluster that is deleted"},
	{"verbs": ["create"], "on": ["pods/exec"], "why": "it enables plugins and rebalances queues"},
	{"watch": ["endpoints"], "before": "2.18.0", "why": "it reports whether a cluster is available"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "2.18.0", "why": "it reports whether a cluster is available"},
	{"verbs": ["get"], "on": ["endpoints"], "why": "it grants this to each cluster's nodes"},
	{"verbs": ["create"], "on": ["events"], "why": "it grants this to each cluster's nodes"},
	{"verbs": ["get", "delete"], "on": ["statefulsets.apps"], "why": "it resizes and removes clusters"},
	{"verbs": ["get", "update"], "on": ["persistentvolumeclaims"], "why": "it compares and resizes their volumes", "optional": true},
	{"events": "", "why": "it records events"},
	{"lock": "leases", "name": "rabbitmq-cluster-operator-leader-election", "in": _home, "why": "it elects a leader"},
	{"delegates": "reviews", "since": "2.20.0", "if": told.on(["--metrics-secure"], false), "optional": true, "why": "it guards its metrics"},
]]

_owned := [
	"statefulsets.apps", "services", "configmaps", "secrets", "serviceaccounts",
	"roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io",
]

_home := told.values(["$OPERATOR_NAMESPACE"], [told.namespace])
