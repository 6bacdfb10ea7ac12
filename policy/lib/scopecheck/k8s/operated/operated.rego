# METADATA
# description: Custom resources that name a ServiceAccount, for pods that an operator makes or for Flux to act as.
package lib.scopecheck.k8s.operated

import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.operated.monitoring
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: What is known of a resource's pods, as path (to their template), template and facts. Undefined for any other.
pods(resource) := _flux(resource) if endswith(resource.group, ".fluxcd.io")

pods(resource) := {"path": path, "template": template, "facts": object.get(program, "facts", {})} if {
	not builtin.resources[resource.group]
	not endswith(resource.group, ".fluxcd.io")
	[path, account] := collections.first([[path, account] |
		some path in _templates
		some key in ["serviceAccountName", "serviceAccount"]
		account := object.get(resource.body, array.concat(path, ["spec", key]), "")
		is_string(account)
		account != ""
	])
	program := _program(resource)
	template := {"spec": {
		"serviceAccountName": account,
		"containers": program.containers,
		# Operators mostly set this themselves, which outranks the account's.
		"automountServiceAccountToken": object.get(resource.body, array.concat(path, ["spec", "automountServiceAccountToken"]), true),
	}}
}

_templates := [[], ["spec", "podTemplate"], ["spec", "template"], ["spec", "deployment", "spec", "template"]]

_program(resource) := monitoring.prometheus(resource) if _is_prometheus(resource)

_program(resource) := _collector(resource) if _is_collector(resource)

_program(resource) := {"containers": [{"name": lower(resource.kind), "image": text.at(resource.body, ["spec", "image"])}]} if {
	not _is_prometheus(resource)
	not _is_collector(resource)
}

_is_prometheus(resource) if {
	resource.group == "monitoring.coreos.com"
	resource.kind in {"Prometheus", "PrometheusAgent"}
}

_is_collector(resource) if [resource.group, resource.kind] == ["opentelemetry.io", "OpenTelemetryCollector"]

# The driver works out the account and what installing takes. The annotation says that Flux asks for nothing else.
_flux(resource) := {"path": [], "facts": resource.document.facts, "template": {
	"metadata": {"annotations": {"scopecheck/needs": "[]"}},
	"spec": {
		"serviceAccountName": resource.document.facts.account,
		"automountServiceAccountToken": true,
		"containers": [{"name": "flux", "image": ""}],
	},
}}

# A sidecar runs as the account of whatever pod it is put into.
_collector(resource) := {
	"containers": [object.union(object.filter(spec, ["env", "envFrom"]), {
		"name": "collector",
		"image": concat(":", ["opentelemetry-collector", monitoring.tag(resource)]),
		"args": ["--config=/conf/collector.yaml"],
	})],
	"facts": {"files": {"collector": [{"path": "/conf/collector.yaml", "data": _without_allocated(config, spec)} | config := _parsed(spec.config)]}},
} if {
	spec := resource.body.spec
	text.at(spec, "mode") != "sidecar"
}

_parsed(config) := config if is_object(config)

_parsed(config) := yaml.unmarshal(config) if {
	is_string(config)
	yaml.is_valid(config)
}

# A target allocator discovers the targets in the collector's stead.
_without_allocated(config, spec) := json.remove(config, ["receivers/prometheus"]) if {
	spec.targetAllocator.enabled == true
} else := config
