# METADATA
# description: Custom resources that name a ServiceAccount, for pods that an operator makes or for Flux to act as.
package lib.scopecheck.k8s.operated

import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.operated.monitoring
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: What is known of a resource's pods, as path (to their template), template and facts. Undefined for any other.
# scope: document
pods(resource) := _flux(resource) if endswith(resource.group, ".fluxcd.io")

pods(resource) := {"path": path, "template": template, "facts": object.get(program, "facts", {})} if {
	not builtin.resources[resource.group]
	not endswith(resource.group, ".fluxcd.io")
	[path, account] := _account(resource)
	program := _program(resource)
	template := {"spec": {
		"serviceAccountName": account,
		"containers": program.containers,
		# Operators mostly set this themselves, which outranks the account's.
		"automountServiceAccountToken": object.get(resource.body, array.concat(path, ["spec", "automountServiceAccountToken"]), true),
	}}
}

# METADATA
# description: How often a key occurs in a resource. This is much cheaper than a walk, and rules out most of them.
occurrences(resource, key) := 0 if {
	resource.kind in {"GrafanaDashboard", "PodMonitor", "PrometheusRule", "ServiceMonitor"}
} else := strings.count(json.marshal(resource.body), concat("", [`"`, key, `":`]))

# The path to the template, and the account. Of several, the first stands.
_account(resource) := [[], account] if {
	account := _named_in(resource.body.spec)
} else := [[], "default"] if {
	_is_prometheus(resource)
} else := [[], concat("", [resource.name, "-collector"])] if {
	_is_collector(resource)
} else := min(_in_templates(resource) | _in_parts(resource))

# A part with a size, such as Spark's driver, stands for pods.
_in_parts(resource) := {[["spec", key], account] |
	some key, part in resource.body.spec
	is_object(part)
	count(object.keys(part) & {"cores", "replicas", "resources"}) > 0
	not key in {"values", "parameters"}
	account := _named_in(part)
}

_named_in(fields) := collections.first([fields[key] | some key in ["serviceAccountName", "serviceAccount"]; _is_name(fields[key])])

# An Application's values and a resource that holds other objects speak of pods that are not their own.
_in_templates(resource) := {[path, template.spec.serviceAccountName] |
	occurrences(resource, "serviceAccountName") > 0
	not resource.kind in {"Application", "ApplicationSet", "ClusterServiceVersion", "ResourceSet"}
	not endswith(resource.group, "kyverno.io")
	walk({"spec": resource.body.spec}, [path, template])
	_is_name(template.spec.serviceAccountName)
	regex.match(`(?i)template(spec)?$`, text.of(path[count(path) - 1]))
	not _holds_object(resource.body, path)
}

_holds_object(body, path) if {
	some depth in numbers.range(1, count(path))
	object.get(body, array.slice(path, 0, depth), {}).apiVersion
}

_is_name(name) if {
	is_string(name)
	regex.match(`^[\w.-]+$`, name)
}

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
	"facts": {"files": {"collector": [{"path": "/conf/collector.yaml", "data": config} | some config in configs]}},
} if {
	spec := resource.body.spec
	text.at(spec, "mode") != "sidecar"
	configs := [_without_allocated(config, spec) | config := _parsed(spec.config)]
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
