package lib.scopecheck.programs.node_feature_discovery

import data.lib.scopecheck.told

program := {
	"name": "node-feature-discovery",
	"images": ["node-feature-discovery"],
	"commands": ["nfd-*"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/node-feature-discovery",
	"read": ["0.14.0", "0.16.0", "0.17.0", "0.19.0"],
	"files": ["cmd", "pkg/nfd-master", "pkg/nfd-worker", "pkg/nfd-gc", "pkg/nfd-topology-updater"],
}

needs contains row if {
	told.command == "nfd-master"
	not told.on(["-prune"], false)
	some row in [
		{"watch": [_features, "nodefeaturerules.nfd.k8s-sigs.io"], "in": [], "why": "it labels nodes from them"},
		{"verbs": ["get", "list", "patch"], "on": ["nodes"], "if": _publishes, "why": "it labels them"},
		{"verbs": ["patch"], "on": ["nodes/status"], "if": _publishes, "why": "it publishes extended resources"},
		{"watch": ["nodefeaturegroups.nfd.k8s-sigs.io"], "since": "0.16.0", "if": _groups, "why": "NodeFeatureGroupAPI fills them"},
		{"verbs": ["update"], "on": ["nodefeaturegroups.nfd.k8s-sigs.io/status"], "since": "0.16.0", "if": _groups, "why": "NodeFeatureGroupAPI fills them"},
		{"watch": ["namespaces"], "since": "0.17.0", "if": _selects_namespaces, "why": "nodeFeatureNamespaceSelector picks among them"},
		{"lock": "leases", "name": "nfd-master.nfd.kubernetes.io", "if": told.on(["-enable-leader-election"], false)},
	]
}

needs contains row if {
	told.command == "nfd-master"
	told.on(["-prune"], false)
	some row in [
		{"verbs": ["get", "list", "patch", "update"], "on": ["nodes"], "why": "-prune takes its labels and annotations off them"},
		{"verbs": ["patch"], "on": ["nodes/status"], "optional": true, "why": "-prune takes its extended resources off them"},
	]
}

needs contains row if {
	told.command == "nfd-worker"
	some row in [
		{"watch": []},
		{"verbs": ["get", "create", "update"], "on": [_features], "if": _publishes, "why": "it publishes its node's features"},
		{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "since": "0.17.0", "if": told.both(told.has(["$POD_NAME"]), "ds" in _owners), "why": "its DaemonSet owns what it publishes"},
		{"verbs": ["get"], "on": ["nodes"], "name": told.unknown, "since": "0.19.0", "if": "node" in _owners, "why": "its node owns what it publishes"},
	]
}

needs contains row if {
	told.command == "nfd-gc"
	some row in [
		{"watch": ["nodes"], "why": "it cleans up after nodes that are gone"},
		{"verbs": ["list", "delete"], "on": [_features], "in": [], "why": "it cleans up after nodes that are gone"},
		{"verbs": ["list", "delete"], "on": [_topologies], "in": [], "optional": true, "why": "it cleans up after nodes that are gone"},
	]
}

needs contains {"unchecked": "the needs of nfd-topology-updater"} if told.command == "nfd-topology-updater"

_features := "nodefeatures.nfd.k8s-sigs.io"

_topologies := "noderesourcetopologies.topology.node.k8s.io"

_settings := told.config(told.value(["-config"], sprintf("/etc/kubernetes/node-feature-discovery/%s.conf", [told.command])))

_publishes := [told.on(["-no-publish"], false), told.at(_settings, ["noPublish"], false), told.at(_settings, ["core", "noPublish"], false)] == [false, false, false]

_groups := told.gate(["-feature-gates"], "NodeFeatureGroupAPI", false)

_selects_namespaces := told.at(_settings, ["restrictions", "nodeFeatureNamespaceSelector"], false) != false

_owners := [] if {
	true in {told.on(["-no-owner-refs"], false), told.at(_settings, ["core", "noOwnerRefs"], false)}
} else := told.values(["-owner-refs"], ["pod", "ds"])
