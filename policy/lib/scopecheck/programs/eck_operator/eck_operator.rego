package lib.scopecheck.programs.eck_operator

import data.lib.scopecheck.told

program := {
	"name": "eck-operator",
	"images": ["eck/eck-operator", "elastic/eck-operator"],
	"complete": true,
	"source": "https://github.com/elastic/cloud-on-k8s",
	"read": ["2.8.0", "2.16.0", "3.3.0", "3.4.0", "3.5.0"],
	"files": ["cmd/manager", "pkg/about", "pkg/controller"],
}

needs := array.flatten([_start, [object.union({"in": _watched, "why": "it runs the Elastic Stack"}, row) | some row in _stack], _webhook])

_stack := [
	{"watch": _own(array.concat(_applications, ["elasticsearchautoscalers.autoscaling", "stackconfigpolicies.stackconfigpolicy"]), "")},
	{"watch": _own(["packageregistries.packageregistry", "autoopsagentpolicies.autoops"], ""), "since": "3.3.0"},
	{"verbs": ["update"], "on": array.concat(_own(_applications, ""), _own(_applications, "/status"))},
	{"verbs": ["list", "watch", "create", "update", "delete"], "on": _owned},
	{"verbs": ["list", "watch", "update", "delete"], "on": ["pods", "persistentvolumeclaims"]},
	{"watch": ["storageclasses.storage.k8s.io"], "if": _on("validate-storage-class", true), "optional": true, "why": "it checks that a volume can grow"},
	{"watch": ["namespaces"], "since": "3.5.0", "if": _option("namespace-selector", "") != "", "why": "it selects namespaces by label"},
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "if": _on("enforce-rbac-on-refs", false), "why": "enforce-rbac-on-refs is on"},
	{"events": "", "before": "3.4.0", "why": "it records events"},
	{"events": "events.k8s.io", "since": "3.4.0", "why": "it records events"},
]

_start := [
	{"verbs": ["get", "create"], "on": ["configmaps"], "in": _home, "why": "it keeps its identity in a ConfigMap"},
	{"lock": "leases", "name": "elastic-operator-leader", "in": _home, "if": _on("enable-leader-election", true)},
	{"delegates": "reviews", "since": "2.16.0", "if": _on("metrics-secure", false), "optional": true, "why": "it guards its metrics"},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
]

_webhook := [object.union(row, {"why": "it issues and publishes its webhook certificate"}) |
	_on("enable-webhook", false)
	_on("manage-webhook-certs", true)
	some row in [
		{"verbs": ["get", "update"], "on": ["secrets"], "name": told.unknown, "in": _home},
		{"verbs": ["get", "update"], "on": [_webhooks], "name": _option("webhook-name", "elastic-webhook.k8s.elastic.co")},
		{"watch": [_webhooks]},
	]
]

_applications := [
	"elasticsearches.elasticsearch", "kibanas.kibana", "apmservers.apm", "enterprisesearches.enterprisesearch", "beats.beat",
	"agents.agent", "elasticmapsservers.maps", "logstashes.logstash",
]

_owned := ["secrets", "services", "configmaps", "statefulsets.apps", "deployments.apps", "daemonsets.apps", "poddisruptionbudgets.policy"]

_own(kinds, part) := [concat("", [kind, ".k8s.elastic.co", part]) | some kind in kinds]

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_config := told.config(told.value(["--config"], ""))

_keys(name) := [concat("", ["--", name]), concat("", ["$", upper(replace(name, "-", "_"))])]

_option(name, fallback) := told.value(_keys(name), told.at(_config, [name], fallback))

_on(name, fallback) := told.on(_keys(name), told.at(_config, [name], fallback) in {true, "true"})

_home := [_option("operator-namespace", told.namespace)]

_listed := told.values(_keys("namespaces"), regex.find_n(`[a-z0-9-]+`, json.marshal(told.at(_config, ["namespaces"], [])), -1))

_watched := told.pick(_listed == [], [], array.concat(_listed, _home))
