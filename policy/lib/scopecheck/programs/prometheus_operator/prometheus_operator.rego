package lib.scopecheck.programs.prometheus_operator

import data.lib.scopecheck.told

program := {
	"name": "prometheus-operator",
	"images": ["prometheus-operator/prometheus-operator", "coreos/prometheus-operator", "bitnami/prometheus-operator", "bitnamilegacy/prometheus-operator"],
	"commands": ["", "operator", "prometheus-operator"],
	"complete": true,
	"source": "https://github.com/prometheus-operator/prometheus-operator",
	"read": ["0.36.0", "0.45.0", "0.69.0", "0.73.0", "0.93.0"],
	"files": [
		"cmd/operator/main.go", "pkg/prometheus/server/operator.go", "pkg/alertmanager/operator.go", "pkg/thanos/operator.go",
		"pkg/k8s/statefulset.go", "pkg/kubelet/controller.go", "pkg/listwatch/listwatch.go", "pkg/operator/config.go", "pkg/operator/statefulset_reporter.go",
	],
}

needs := [{"watch": []}] if {
	some word in told.words
	word in {"crds", "full-crds"}
} else := [row | some rows in [_prometheus_rows, _other_kind_rows, _feature_rows, _kubelet_rows]; some row in rows]

_prometheus_rows := [
	{"watch": _kinds(["prometheuses"]), "in": _prometheuses, "why": "it runs Prometheus servers"},
	{"watch": ["statefulsets.apps", "secrets", "configmaps"], "in": _prometheuses, "why": _runs},
	{"verbs": ["create", "update"], "on": ["statefulsets.apps"], "in": _prometheuses, "why": _runs},
	{"verbs": ["get", "create", "update"], "on": ["secrets", "services"], "in": _prometheuses, "why": _runs},
	{"verbs": ["create", "update"], "on": ["configmaps"], "in": _prometheuses, "why": "it writes each server's rule files"},
	{"verbs": ["get", "delete"], "on": ["configmaps"], "in": _prometheuses, "optional": true, "why": "it replaces and removes what it made"},
	{"verbs": ["delete"], "on": ["statefulsets.apps"], "in": _prometheuses, "optional": true, "why": "it replaces and removes what it made"},
	{"verbs": ["get"], "on": ["statefulsets.apps"], "in": _prometheuses, "since": "0.46.0", "why": "it reads a StatefulSet before each update"},
	{"verbs": ["patch"], "on": ["statefulsets.apps"], "in": _prometheuses, "since": "0.89.0", "optional": true, "why": "it labels a StatefulSet that already exists"},
	{"verbs": ["list"], "on": ["pods"], "in": _prometheuses, "optional": true, "why": _reports},
	{"verbs": ["update"], "on": [_part("prometheuses", "finalizers")], "in": _prometheuses, "optional": true, "why": _owns},
	{"verbs": ["update"], "on": [_part("prometheuses", "status")], "in": _prometheuses, "since": "0.56.0", "before": "0.73.0", "optional": true, "why": _reports},
	{"verbs": ["update"], "on": [_part("prometheuses", "status")], "in": _prometheuses, "since": "0.73.0", "why": _checks},
	{"verbs": ["get"], "on": _kinds(["prometheuses"]), "in": _prometheuses, "since": "0.73.0", "why": _checks},
	{"verbs": ["patch"], "on": [_part("prometheuses", "status")], "in": _prometheuses, "since": "0.69.0", "optional": true, "why": _reports},
	{"watch": _kinds(["servicemonitors", "podmonitors", "prometheusrules"]), "in": _watched, "why": _configures},
	{"watch": _kinds(["probes"]), "in": _watched, "since": "0.41.0", "why": _configures},
	{"watch": _kinds(["scrapeconfigs"]), "in": _watched, "since": "0.65.0", "optional": true, "why": _configures},
	{"watch": ["namespaces"], "if": _watched == [], "why": _selects},
	{"verbs": ["get"], "on": ["namespaces"], "names": _watched, "if": _watched != [], "optional": true, "why": _selects},
]

# From 0.73 it leaves out the controller of a kind that it may not read, where it used to wait for it.
_other_kind_rows := [
	{"watch": _kinds(["alertmanagers"]), "in": _alertmanagers, "before": "0.73.0", "why": "it runs Alertmanagers"},
	{"watch": _kinds(["alertmanagers"]), "in": _alertmanagers, "since": "0.73.0", "optional": true, "why": "it runs Alertmanagers"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["statefulsets.apps", "secrets"], "in": _alertmanagers, "if": _alertmanagers != _prometheuses, "optional": true, "why": _runs},
	{"verbs": ["list", "watch", "create", "update"], "on": ["statefulsets.apps", "configmaps"], "in": _rulers, "if": _rulers != _prometheuses, "optional": true, "why": _runs},
	{"watch": _kinds(["alertmanagerconfigs"]), "in": _alertmanager_configs, "since": "0.43.0", "before": "0.73.0", "why": "it builds Alertmanager's configuration"},
	{"watch": _kinds(["alertmanagerconfigs"]), "in": _alertmanager_configs, "since": "0.73.0", "optional": true, "why": "it builds Alertmanager's configuration"},
	{"verbs": ["update"], "on": [_part("alertmanagers", "finalizers")], "in": _alertmanagers, "optional": true, "why": _owns},
	{"verbs": ["patch", "update"], "on": [_part("alertmanagers", "status")], "in": _alertmanagers, "since": "0.63.0", "optional": true, "why": _reports},
	{"watch": _kinds(["thanosrulers"]), "in": _rulers, "since": "0.36.0", "before": "0.73.0", "why": "it runs Thanos rulers"},
	{"watch": _kinds(["thanosrulers"]), "in": _rulers, "since": "0.73.0", "optional": true, "why": "it runs Thanos rulers"},
	{"verbs": ["patch", "update"], "on": [_part("thanosrulers", "status")], "in": _rulers, "since": "0.65.0", "optional": true, "why": _reports},
	{"watch": _kinds(["prometheusagents"]), "in": _prometheuses, "since": "0.64.0", "optional": true, "why": "it runs Prometheus agents"},
	{"verbs": ["patch", "update"], "on": [_part("prometheusagents", "status")], "in": _prometheuses, "since": "0.64.0", "optional": true, "why": _reports},
]

_feature_rows := [
	{"verbs": ["get"], "on": ["storageclasses.storage.k8s.io"], "if": _watched == [], "since": "0.69.0", "optional": true, "why": "it checks that a volume's StorageClass exists"},
	{"events": "", "in": _watched, "since": "0.71.0", "before": "0.86.2"},
	{"events": "events.k8s.io", "in": _watched, "since": "0.86.2"},
	{"watch": ["secrets", "configmaps"], "in": _watched, "if": told.on(["--watch-referenced-objects-in-all-namespaces"], false), "why": "it is told to watch what monitors refer to"},
	{"verbs": ["get", "list", "watch", "create", "update", "delete"], "on": ["daemonsets.apps"], "in": _prometheuses, "if": _gate("PrometheusAgentDaemonSet"), "since": "0.76.0", "why": "PrometheusAgentDaemonSet makes it check this at start"},
	{"verbs": ["update"], "on": _monitor_statuses, "in": _watched, "if": _gate("StatusForConfigurationResources"), "since": "0.87.0", "why": "StatusForConfigurationResources makes it check this at start"},
	{"verbs": ["update"], "on": [_part("servicemonitors", "status")], "in": _watched, "if": _gate("StatusForConfigurationResources"), "since": "0.85.0", "before": "0.87.0", "optional": true, "why": _reports},
	{"verbs": ["update"], "on": [_part("scrapeconfigs", "status")], "in": _watched, "if": _gate("StatusForConfigurationResources"), "since": "0.86.0", "optional": true, "why": _reports},
	{"verbs": ["patch"], "on": _kinds(["prometheuses"]), "in": _prometheuses, "if": _gate("StatusForConfigurationResources"), "since": "0.85.0", "optional": true, "why": "it sets their finalizer"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": _prometheuses, "if": _repair == "evict", "why": "it is told to repair stuck rollouts"},
	{"verbs": ["delete"], "on": ["pods"], "in": _prometheuses, "if": _repair == "delete", "why": "it is told to repair stuck rollouts"},
]

default _kubelet_rows := []

_kubelet_rows := [
	{"verbs": ["list"], "on": ["nodes"], "why": _kubelets},
	{"verbs": ["create"], "on": kinds, "in": [service[0]], "why": _kubelets},
	{"verbs": ["get", "update"], "on": kinds, "name": service[1], "in": [service[0]], "why": _kubelets},
	{"verbs": ["get", "list", "create", "update", "delete"], "on": ["endpointslices.discovery.k8s.io"], "in": [service[0]], "if": told.on(["--kubelet-endpointslice"], false), "why": _kubelets},
] if {
	service := split(told.value(["--kubelet-service"], ""), "/")
	count(service) == 2
	kinds := told.pick(told.on(["--kubelet-endpoints"], true), ["services", "endpoints"], ["services"])
}

_runs := "it makes each server's StatefulSet, Service and configuration"

_configures := "it builds Prometheus' configuration from them"

_reports := "it reports the state of what it runs"

_checks := "it runs no Prometheus without this"

_owns := "clusters that enforce owner references ask this of an owner's controller"

_selects := "it matches namespace selectors"

_kubelets := "it keeps the Service that lists the kubelets"

_watched := told.values(["--namespaces"], [])

_prometheuses := told.values(["--prometheus-instance-namespaces"], _watched)

_alertmanagers := told.values(["--alertmanager-instance-namespaces"], _watched)

_alertmanager_configs := told.values(["--alertmanager-config-namespaces"], _watched)

_rulers := told.values(["--thanos-ruler-instance-namespaces"], _watched)

_repair := told.value(["--repair-policy-for-statefulsets"], "none")

_monitor_statuses := [_part(kind, "status") | some kind in ["servicemonitors", "podmonitors", "probes", "prometheusrules"]]

_gate(name) := told.gate(["--feature-gates"], name, false)

_kinds(names) := [concat("", [name, ".monitoring.coreos.com"]) | some name in names]

_part(name, subresource) := concat("", [name, ".monitoring.coreos.com/", subresource])
