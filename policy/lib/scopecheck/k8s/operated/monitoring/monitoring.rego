# METADATA
# description: The container and the configuration that the Prometheus operator makes of a Prometheus and its monitors.
package lib.scopecheck.k8s.operated.monitoring

import data.lib.scopecheck.k8s
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: Its containers and facts. Without a monitor in the input, only a part of its configuration is known.
prometheus(resource) := {
	"containers": [{"name": "prometheus", "image": concat(":", ["prometheus/prometheus", tag(resource)])}],
	"facts": {
		"files": {"prometheus": [{"path": "/etc/prometheus/prometheus.yml", "data": {"scrape_configs": jobs}}]},
		"unresolved": ["no monitor that it selects is in the input" | count(found) == 0],
	},
} if {
	found := _finders(resource)
	jobs := [{"kubernetes_sd_configs": [finder]} | some finder in (found | {_least_finder(resource) | count(found) == 0})]
}

# Whatever monitor it comes to select, it looks for targets in some namespace.
_least_finder(server) := {"role": "pod", "namespaces": _somewhere} if {
	is_object(server.body.spec.podMonitorSelector)
} else := {"role": _role(server, {"kind": "ServiceMonitor", "body": {}}), "namespaces": _somewhere} if {
	is_object(server.body.spec.serviceMonitorSelector)
}

_somewhere := {"names": ["<unknown>"]}

# METADATA
# description: The version that a resource asks its operator for.
tag(resource) := text.first([text.at(resource.body, ["spec", "version"]), _version_in(text.at(resource.body, ["spec", "image"])), "latest"])

_version_in(image) := concat("", [match[1] | some match in regex.find_all_string_submatch_n(`:(v?\d[\w.-]*)(@|$)`, image, 1)])

_finders(server) := {{"role": _role(server, monitor), "namespaces": {"names": _targets(server, monitor)}} |
	some kind, field in {"ServiceMonitor": "serviceMonitor", "PodMonitor": "podMonitor"}
	selector := server.body.spec[concat("", [field, "Selector"])]
	is_object(selector)
	some monitor in k8s.of_kind(kind)
	k8s.selects(selector, collections.table(monitor.body, ["metadata", "labels"]))
	_looks_in(server, object.get(server.body.spec, concat("", [field, "NamespaceSelector"]), null), monitor.namespace)
}

_looks_in(server, null, namespace) if namespace == server.namespace

_looks_in(_, selector, namespace) if {
	is_object(selector)
	labels := collections.table(k8s.by_id, [k8s.id("Namespace", "", namespace), "body", "metadata", "labels"])
	k8s.selects(selector, object.union(labels, {"kubernetes.io/metadata.name": namespace}))
}

_role(_, monitor) := "pod" if monitor.kind == "PodMonitor"

_role(server, monitor) := lower(text.first(array.concat(chosen, ["Endpoints"]))) if {
	monitor.kind == "ServiceMonitor"
	chosen := [text.at(holder.body, ["spec", "serviceDiscoveryRole"]) | some holder in [monitor, server]]
}

# No name stands for every namespace.
_targets(server, monitor) := [monitor.namespace] if {
	server.body.spec.ignoreNamespaceSelectors == true
} else := [] if {
	monitor.body.spec.namespaceSelector.any == true
} else := names if {
	names := collections.list(monitor.body, ["spec", "namespaceSelector", "matchNames"])
	count(names) > 0
} else := [monitor.namespace]
