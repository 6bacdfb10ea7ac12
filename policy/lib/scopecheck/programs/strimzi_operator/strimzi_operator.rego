package lib.scopecheck.programs.strimzi_operator

import data.lib.scopecheck.told

program := {
	"name": "strimzi-cluster-operator",
	"images": ["strimzi/operator"],
	"rebuilds": ["strimzi-kafka-operator"],
	"complete": false,
	"source": "https://github.com/strimzi/strimzi-kafka-operator",
	"read": ["0.41.0", "0.45.0", "0.46.0", "1.2.0"],
	"files": ["cluster-operator/src/main/java/io/strimzi/operator/cluster"],
}

# The image holds the topic and user operators too. What it must hold to grant it to them is missing here.
needs := [object.union({"in": _watched, "why": "it runs Kafka"}, row) |
	some word in array.concat([told.command], told.words)
	endswith(word, "cluster_operator_run.sh")
	some row in array.concat(_pod_sets, [row | not told.on(["$STRIMZI_POD_SET_RECONCILIATION_ONLY"], false); some row in _clusters])
]

_pod_sets := [
	{"watch": array.concat(_own(["kafkas", "kafkaconnects", "kafkamirrormaker2s"]), ["strimzipodsets.core.strimzi.io"])},
	{"verbs": ["list", "watch", "create", "delete"], "on": ["pods"]},
	{"verbs": ["update"], "on": ["strimzipodsets.core.strimzi.io/status"]},
	{
		"lock": "leases", "name": told.value(["$STRIMZI_LEADER_ELECTION_LEASE_NAME"], told.unknown), "why": "it elects a leader",
		"in": told.values(["$STRIMZI_LEADER_ELECTION_LEASE_NAMESPACE"], [told.namespace]), "if": told.on(["$STRIMZI_LEADER_ELECTION_ENABLED"], false),
	},
]

_clusters := [
	{"verbs": ["get", "list", "watch"], "on": _own(["kafkas", "kafkanodepools", "kafkaconnects", "kafkaconnectors", "kafkabridges", "kafkarebalances"])},
	{"watch": _own(["kafkamirrormakers"]), "before": "0.46.0"},
	{"verbs": ["update"], "on": ["kafkas.kafka.strimzi.io/status", "kafkanodepools.kafka.strimzi.io/status"]},
	{"verbs": ["get", "create", "patch"], "on": ["strimzipodsets.core.strimzi.io", "services", "configmaps", "secrets", "serviceaccounts", "persistentvolumeclaims"]},
	{"verbs": ["get", "create", "patch"], "on": ["networkpolicies.networking.k8s.io"], "if": told.on(["$STRIMZI_NETWORK_POLICY_GENERATION"], true)},
	{"verbs": ["get", "create", "patch"], "on": ["poddisruptionbudgets.policy"], "if": told.on(["$STRIMZI_POD_DISRUPTION_BUDGET_GENERATION"], true)},
	{"verbs": ["get", "create", "patch"], "on": ["deployments.apps", "roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"], "optional": true, "why": "it runs the entity operator"},
	{"verbs": ["create"], "on": ["events.events.k8s.io"], "optional": true, "why": "it records restarts"},
]

_own(kinds) := [concat("", [kind, ".kafka.strimzi.io"]) | some kind in kinds]

_watched := [name | some name in told.values(["$STRIMZI_NAMESPACE"], []); name != "*"]
