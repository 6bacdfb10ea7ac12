package lib.scopecheck.programs.rabbitmq_topology_operator

import data.lib.scopecheck.told

program := {
	"name": "rabbitmq-messaging-topology-operator",
	"images": ["rabbitmqoperator/messaging-topology-operator", "rabbitmq/messaging-topology-operator"],
	"rebuilds": ["rmq-messaging-topology-operator"],
	"complete": true,
	"source": "https://github.com/rabbitmq/messaging-topology-operator",
	"read": ["1.9.0", "1.13.0", "1.19.0", "1.20.1"],
	"files": ["cmd/main.go", "internal/controller", "rabbitmqclient"],
}

needs := [object.union({"in": told.values(["$OPERATOR_SCOPE_NAMESPACE"], [])}, row) | some row in [
	{"verbs": ["list", "watch", "update"], "on": _own(_kinds, ""), "why": "it declares them in RabbitMQ"},
	{"verbs": ["list", "watch", "update"], "on": _own(["operatorpolicies"], ""), "since": "1.13.0", "why": "it declares them in RabbitMQ"},
	{"watch": _own(["superstreams"], ""), "why": "it declares them in RabbitMQ"},
	{"verbs": ["update"], "on": _own(_kinds, "/status"), "optional": true, "why": "it reports on them"},
	{"watch": ["rabbitmqclusters.rabbitmq.com", "secrets"], "why": "it finds each cluster and its credentials"},
	{"verbs": ["get"], "on": ["services"], "optional": true, "why": "it finds each cluster's address"},
	{"verbs": ["create", "update"], "on": ["secrets"], "optional": true, "why": "it keeps the credentials of Users"},
	{"events": "", "before": "1.19.0"},
	{"events": "events.k8s.io", "since": "1.19.0"},
	{"lock": "leases", "name": _lock, "in": _home, "before": "1.19.0"},
	{"lock": "leases", "name": _lock, "in": _home, "since": "1.19.0", "if": told.on(["--leader-elect"], false)},
	{
		"delegates": "reviews", "since": "1.19.0", "optional": true, "why": "it guards its metrics",
		"if": told.both(told.value(["--metrics-bind-address"], "0") != "0", told.on(["--metrics-secure"], true)),
	},
]]

_kinds := ["queues", "exchanges", "bindings", "users", "vhosts", "policies", "permissions", "topicpermissions", "schemareplications", "federations", "shovels"]

_own(kinds, part) := [concat("", [kind, ".rabbitmq.com", part]) | some kind in kinds]

_lock := "messaging-topology-operator-leader-election"

_home := told.values(["$OPERATOR_NAMESPACE"], [told.namespace])
