package lib.scopecheck.programs.alloy

import data.lib.scopecheck.discovery
import data.lib.scopecheck.told

program := {
	"name": "alloy",
	"images": ["grafana/alloy"],
	"commands": ["", "alloy"],
	"complete": true,
	"source": "https://github.com/grafana/alloy",
	"read": ["1.0.0", "1.18.0", "1.18.1"],
	"files": [
		"internal/component/discovery/kubernetes", "internal/component/discovery/kubelet", "internal/component/loki", "internal/component/mimir",
		"internal/component/prometheus/operator", "internal/component/remote/kubernetes", "internal/component/otelcol/processor/k8sattributes",
	],
}

needs contains told.pick(_texts == [], {"unchecked": "its configuration is not in the input in Alloy's own syntax"}, {"watch": []})

# A component in a declare block runs only if something uses the block, which is not followed here.
needs contains object.union(row, told.pick(regex.match(`(?m)^\s*declare\s+"`, text), {"optional": true}, {})) if {
	some text in _texts
	some [name, body] in _components(text)
	not regex.match(`\b(api_server|kubeconfig_file)\s*=`, body)
	some row in _rows(name, body)
}

_rows("discovery.kubernetes", body) := discovery.watches({
	"role": _text(regex.replace(body, `selectors\s*\{[^}]*\}`, ""), "role", ""),
	"namespaces": {"names": _list(body, "names"), "own_namespace": _on(body, "own_namespace")},
	"attach_metadata": {"node": _on(body, "node"), "namespace": _on(body, "namespace")},
})

_rows("discovery.kubelet", body) := [{"verbs": ["get"], "on": ["nodes/pods"], "or": ["nodes/proxy"], "why": "its discovery.kubelet reads the kubelet's /pods"}] if {
	contains(body, "/kubernetes.io/serviceaccount/token")
	not contains(body, "/proxy")
}

_rows("loki.source.kubernetes", _) := [_tails]

_rows("loki.source.podlogs", _) := [_tails, {"watch": ["podlogs.monitoring.grafana.com", "pods", "namespaces"], "in": [], "why": "its loki.source.podlogs selects pods by PodLogs"}]

_rows("loki.source.kubernetes_events", body) := [{"watch": ["events"], "in": _list(body, "namespaces"), "why": "its loki.source.kubernetes_events collects them"}]

_rows(name, _) := [{"watch": [_synced[name], "namespaces"], "in": [], "why": sprintf("its %s uploads them", [name])}]

_rows(name, body) := array.concat(
	[{"watch": [resource], "in": _list(body, "namespaces"), "why": sprintf("its %s takes targets from them", [name])}],
	[object.union(row, {"optional": true}) | some row in discovery.watches({"role": _text(body, "kubernetes_role", role), "namespaces": {"names": [told.unknown]}})],
) if {
	[resource, role] := _monitors[name]
}

_rows(name, body) := [{"verbs": ["get"], "on": [_remote[name]], "name": _text(body, "name", told.unknown), "in": [_text(body, "namespace", told.unknown)], "why": sprintf("its %s reads it", [name])}]

_rows("otelcol.processor.k8sattributes", body) := [
	{"watch": ["pods"], "in": watched, "why": "its k8sattributes processor matches telemetry to pods"},
	{"watch": [resource | some resource, pattern in _extracted; regex.match(pattern, body)], "in": watched, "why": "its k8sattributes processor is told to extract their metadata"},
	{"watch": ["replicasets.apps"], "in": watched, "if": contains(body, `"k8s.deployment.name"`), "before": "1.18.0", "optional": true, "why": "its k8sattributes processor finds a pod's Deployment through them"},
	{"watch": ["replicasets.apps"], "in": watched, "if": regex.match(`deployment_name_from_replicaset\s*=\s*false`, body), "since": "1.18.0", "optional": true, "why": "its k8sattributes processor finds a pod's Deployment through them"},
] if {
	not _on(body, "passthrough")
	_text(body, "auth_type", "serviceAccount") == "serviceAccount"
	watched := [_text(body, "namespace", "")]
}

_tails := {"verbs": ["get"], "on": ["pods/log", "pods"], "in": [told.unknown], "why": "it tails pods' logs through the API server"}

_synced := {
	"loki.rules.kubernetes": "prometheusrules.monitoring.coreos.com",
	"mimir.rules.kubernetes": "prometheusrules.monitoring.coreos.com",
	"mimir.alerts.kubernetes": "alertmanagerconfigs.monitoring.coreos.com",
}

# The resource, and the role that discovers its targets.
_monitors := {
	"prometheus.operator.servicemonitors": ["servicemonitors.monitoring.coreos.com", "endpoints"],
	"prometheus.operator.podmonitors": ["podmonitors.monitoring.coreos.com", "pod"],
	"prometheus.operator.probes": ["probes.monitoring.coreos.com", ""],
	"prometheus.operator.scrapeconfigs": ["scrapeconfigs.monitoring.coreos.com", ""],
}

_remote := {"remote.kubernetes.secret": "secrets", "remote.kubernetes.configmap": "configmaps"}

_extracted := {
	"namespaces": `from\s*=\s*"namespace"`,
	"nodes": `from\s*=\s*"node"|"k8s\.node\.uid"`,
	"replicasets.apps": `from\s*=\s*"deployment"|"k8s\.deployment\.uid"`,
}
