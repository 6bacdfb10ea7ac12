package lib.scopecheck.programs.opentelemetry_collector

import data.lib.scopecheck.discovery
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.told

# With a target allocator, the allocator discovers the targets.
_rows("prometheus", settings) := discovery.needs(settings.config) if not settings.target_allocator

_rows("k8sevents", settings) := [{"watch": ["events"], "in": _namespaces(settings), "why": "its k8s_events receiver collects them"}] if {
	_uses_account(settings)
}

_rows("k8scluster", settings) := [
	{"watch": _cluster_workloads, "in": watched, "why": why},
	{"watch": ["nodes", "namespaces"], "if": watched == [], "why": why},
	{"watch": ["clusterresourcequotas.quota.openshift.io"], "in": [], "if": told.both(watched == [], told.at(settings, ["distribution"], "") == "openshift"), "why": why},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": watched, "if": _enabled(settings, `^k8s\.service\.endpoint\.`), "why": why},
	{"watch": ["persistentvolumes"], "if": told.both(watched == [], _reports_volumes(settings, "persistentvolume")), "since": "0.151.0", "why": why},
	{"watch": ["persistentvolumeclaims"], "in": watched, "if": _reports_volumes(settings, "persistentvolumeclaim"), "since": "0.151.0", "why": why},
] if {
	_uses_account(settings)
	why := "its k8s_cluster receiver reports on them"
	single := [_expanded(settings.namespace) | settings.namespace != ""]
	watched := told.pick(_namespaces(settings) == [], single, _namespaces(settings))
}

_rows("kubeletstats", settings) := [
	{"verbs": ["get"], "on": ["nodes/stats"], "if": sends_token, "why": "its kubeletstats receiver reads the kubelet's /stats/summary"},
	{"verbs": ["get"], "on": ["nodes/pods"], "or": ["nodes/proxy"], "if": told.both(sends_token, reads_pods), "why": "its kubeletstats receiver reads the kubelet's /pods"},
	{"watch": ["nodes"], "if": told.both(asks_api, _enabled(settings, `\.node\.utilization$`)), "why": "its kubeletstats receiver relates usage to the node's capacity"},
	{"verbs": ["get"], "on": ["persistentvolumeclaims", "persistentvolumes"], "in": [], "if": told.both(asks_api, "k8s.volume.type" in labels), "optional": true, "why": "its kubeletstats receiver describes claimed volumes"},
] if {
	sends_token := told.both(told.at(settings, ["auth_type"], "tls") == "serviceAccount", startswith(told.at(settings, ["endpoint"], ""), "http://") == false)
	asks_api := told.at(settings, ["k8s_api_config", "auth_type"], "") == "serviceAccount"
	labels := told.at(settings, ["extra_metadata_labels"], [])
	reads_pods := true in {labels != [], _enabled(settings, `_(limit|request)_utilization$`)}
}

_rows("k8sobjects", settings) := [row | some item in settings.objects; some row in _object_rows(item)] if _uses_account(settings)

_rows("awscontainerinsightreceiver", _) := [{"unchecked": "the needs of its awscontainerinsightreceiver are not catalogued"}]

_cluster_workloads := [
	"pods", "replicationcontrollers", "resourcequotas", "services", "daemonsets.apps", "deployments.apps", "replicasets.apps",
	"statefulsets.apps", "jobs.batch", "cronjobs.batch", "horizontalpodautoscalers.autoscaling",
]

_reports_volumes(settings, kind) := true in {
	_enabled(settings, sprintf(`^k8s\.%s\.`, [kind])),
	told.at(settings, ["metadata_exporters"], []) != [],
}

# A watch starts from a list since 0.83, unless it is told the version to start from.
_object_rows(item) := [
	object.union(row, {"verbs": ["list"], "if": watches == false}),
	object.union(row, {"verbs": ["watch"], "if": watches}),
	object.union(row, {"verbs": ["list"], "if": told.both(watches, told.at(item, ["resource_version"], "") == ""), "since": "0.83.0"}),
	{"verbs": ["list"], "on": ["namespaces"], "if": excludes, "why": "its k8sobjects receiver excludes some"},
] if {
	watches := told.at(item, ["mode"], "pull") == "watch"
	excludes := told.at(item, ["exclude_namespaces"], []) != []
	row := {
		"on": [trim_right(concat(".", [item.name, _object_group(item.name, told.at(item, ["group"], ""))]), ".")],
		"in": told.pick(excludes, [told.unknown], _namespaces(item)),
		"why": "its k8sobjects receiver collects them",
	}
} else := [{"unchecked": sprintf("its k8sobjects receiver names %v without a group", [item.name])}]

# The receiver takes the group that it is given where that serves the resource, and else the first that does.
_object_group(name, given) := given if {
	given in _groups_serving(name)
} else := given if {
	not builtin.resources[given]
} else := _groups_serving(name)[0]

_groups_serving(name) := [group | some group, resources in builtin.resources; resources[name]; not resources[name].unserved]
