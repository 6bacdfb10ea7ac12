package lib.scopecheck.programs.kube_state_metrics

import data.lib.scopecheck.told

program := {
	"name": "kube-state-metrics",
	"images": ["kube-state-metrics", "mirrored-kube-state-metrics-kube-state-metrics"],
	"complete": true,
	"source": "https://github.com/kubernetes/kube-state-metrics",
	"read": ["1.7.0", "1.9.0", "2.0.0", "2.5.0", "2.9.2", "2.20.0"],
	"files": [
		"internal/store/builder.go", "internal/store/lease.go", "internal/discovery/discovery.go", "pkg/app/server.go",
		"pkg/options/options.go", "pkg/options/resource.go", "pkg/metricshandler/metrics_handler.go",
	],
}

needs := [{"unchecked": "it takes its credentials from a kubeconfig"}] if {
	told.at(_config, ["kubeconfig"], "") != ""
} else := [{"unchecked": "its --config file is not in the input"}] if {
	told.has(["--config"])
	told.file(told.value(["--config"], "")) == {}
} else := array.concat(_rows, _custom_rows)

_rows := [
	{"watch": _resources(_chosen - {"ingresses", "leases"}), "in": _watched, "why": "it is told to report on them"},
	{"watch": _resources(_defaults), "in": _watched, "if": _by_default, "why": _default},
	{"watch": ["secrets"], "in": _watched, "if": _by_default, "optional": true, "why": _default},
	{"watch": ["endpoints"], "in": _watched, "if": _by_default, "before": "2.18.0", "why": _default},
	{"watch": _resources({"endpointslices"}), "in": _watched, "if": _by_default, "since": "2.18.0", "why": _default},
	{"watch": ["ingresses.extensions"], "in": _watched, "if": _reports("ingresses"), "before": "2.0.0", "why": "it reports on Ingresses"},
	{"watch": _resources({"ingresses"}), "in": _watched, "if": _reports("ingresses"), "since": "2.0.0", "why": "it reports on Ingresses"},
	{"watch": _resources(_defaults_of_1_9), "in": _watched, "if": _by_default, "since": "1.9.0", "why": _default},
	{"watch": _resources(_admission_policies), "if": _by_default, "since": "2.20.0", "optional": true, "why": _default},
	{"watch": _resources({"leases"}), "in": ["kube-node-lease"], "if": _reports("leases"), "since": "2.0.0", "before": "2.7.0", "why": "it reports on the nodes' Leases"},
	{"watch": _resources({"leases"}), "in": [], "if": _reports("leases"), "since": "2.7.0", "before": "2.10.0", "why": "it reports on Leases"},
	{"watch": _resources({"leases"}), "in": _watched, "if": _reports("leases"), "since": "2.10.0", "why": "it reports on Leases"},
	{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "in": [_shard_namespace], "if": _shards, "why": _sharding},
	{"verbs": ["get", "list", "watch"], "on": ["statefulsets.apps"], "name": told.unknown, "in": [_shard_namespace], "if": _shards, "why": _sharding},
	{"delegates": "reviews", "if": told.at(_config, ["auth_filter"], told.on(["--auth-filter"], false))},
]

_custom_rows := [
	{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "if": _has_custom, "since": "2.9.0", "why": "it looks up the kinds of its custom resource configuration"},
	# The plural is a guess, and a kind whose definition is absent is skipped.
	{"watch": _custom_resources, "in": _watched, "optional": true, "why": "its custom resource configuration names them"},
]

_default := "it reports on them unless --resources says otherwise"

_sharding := "it finds its shard from its place in its StatefulSet"

# The options file wins over the flags.
_config := told.config(told.value(["--config"], ""))

_watched := told.at(_config, ["namespaces"], told.values(["--namespaces", "--namespace"], []))

_only_custom := told.at(_config, ["custom_resources_only"], told.on(["--custom-resource-state-only"], false))

_chosen := set() if {
	_only_custom
} else := object.keys(_config.resources) if {
	count(_config.resources) > 0
} else := {name | some name in told.values(["--resources", "--collectors"], [])}

_by_default := told.both(_only_custom == false, count(_chosen) == 0)

_reports(name) := true in {_by_default, name in _chosen}

_shard_namespace := told.at(_config, ["namespace"], told.value(["--pod-namespace"], ""))

_shards := told.both(told.at(_config, ["pod"], told.value(["--pod"], "")) != "", _shard_namespace != "")

_custom_path := told.at(
	_config, ["custom_resource_state_config_file"],
	told.at(_config, ["custom_resource_config_file"], told.value(["--custom-resource-state-config-file"], "")),
)

_custom_text := told.at(_config, ["custom_resource_config"], told.value(["--custom-resource-state-config"], ""))

_has_custom := [_custom_path, _custom_text] != ["", ""]

_custom := yaml.unmarshal(_custom_text) if {
	_custom_text != ""
	yaml.is_valid(_custom_text)
} else := told.config(_custom_path)

_custom_resources := [concat(".", [told.at(resource, ["resourcePlural"], _plural(kind.kind)), kind.group]) |
	some resource in told.at(_custom, ["spec", "resources"], [])
	kind := resource.groupVersionKind
	kind.group != ""
	kind.kind != "*"
]

_plural(kind) := regex.replace(lower(kind), `y$`, "ies") if {
	regex.match(`[^aeiou]y$`, kind)
} else := concat("", [lower(kind), told.pick(regex.match(`(s|x|ch|sh)$`, kind), "es", "s")])

_resources(names) := [trim_right(concat(".", [name, group]), ".") |
	some group, members in _groups
	some name in (members & names)
]

_defaults := {
	"certificatesigningrequests", "configmaps", "cronjobs", "daemonsets", "deployments", "horizontalpodautoscalers", "jobs",
	"limitranges", "namespaces", "nodes", "persistentvolumeclaims", "persistentvolumes", "poddisruptionbudgets", "pods",
	"replicasets", "replicationcontrollers", "resourcequotas", "services", "statefulsets", "storageclasses",
}

_defaults_of_1_9 := {"mutatingwebhookconfigurations", "networkpolicies", "validatingwebhookconfigurations", "volumeattachments"}

_admission_policies := {"mutatingadmissionpolicies", "mutatingadmissionpolicybindings", "validatingadmissionpolicies", "validatingadmissionpolicybindings"}

_groups := {
	"": {
		"configmaps", "endpoints", "limitranges", "namespaces", "nodes", "persistentvolumeclaims", "persistentvolumes", "pods",
		"replicationcontrollers", "resourcequotas", "secrets", "serviceaccounts", "services",
	},
	"admissionregistration.k8s.io": ({"mutatingwebhookconfigurations", "validatingwebhookconfigurations"} | _admission_policies),
	"apps": {"daemonsets", "deployments", "replicasets", "statefulsets"},
	"autoscaling": {"horizontalpodautoscalers"},
	"autoscaling.k8s.io": {"verticalpodautoscalers"},
	"batch": {"cronjobs", "jobs"},
	"certificates.k8s.io": {"certificatesigningrequests"},
	"coordination.k8s.io": {"leases"},
	"discovery.k8s.io": {"endpointslices"},
	"networking.k8s.io": {"ingressclasses", "ingresses", "networkpolicies"},
	"policy": {"poddisruptionbudgets"},
	"rbac.authorization.k8s.io": {"clusterrolebindings", "clusterroles", "rolebindings", "roles"},
	"storage.k8s.io": {"storageclasses", "volumeattachments"},
}
