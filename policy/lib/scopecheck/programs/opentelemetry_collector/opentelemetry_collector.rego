package lib.scopecheck.programs.opentelemetry_collector

import data.lib.scopecheck.told

program := {
	"name": "opentelemetry-collector",
	"images": ["opentelemetry-collector", "opentelemetry-collector-contrib", "opentelemetry-collector-k8s", "splunk-otel-collector", "aws-otel-collector"],
	"commands": ["", "otelcol*", "otelcontribcol*", "awscollector"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-collector-contrib",
	"read": ["0.40.0", "0.78.0", "0.111.0", "0.146.0", "0.160.0"],
	"files": [
		"CHANGELOG.md", "processor/k8sattributesprocessor", "processor/resourcedetectionprocessor", "receiver/k8sclusterreceiver",
		"receiver/k8seventsreceiver", "receiver/k8sobjectsreceiver", "receiver/kubeletstatsreceiver", "extension/observer/k8sobserver",
		"extension/k8sleaderelector", "exporter/loadbalancingexporter",
	],
}

needs contains {"watch": []}

needs contains {"unchecked": sprintf("its configuration %s is not in the input", [source])} if {
	some source in _sources
	not _read(source)
}

needs contains row if {
	some [type, settings] in _components
	some row in _rows(type, settings)
}

_rows("loadbalancing", settings) := [
	{"watch": ["endpoints"], "in": [namespace], "before": "0.140.0", "why": why},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [namespace], "since": "0.140.0", "why": why},
] if {
	why := "its loadbalancing exporter follows a Service's pods"
	parts := split(concat(".", [_expanded(part) | some part in split(settings.resolver.k8s.service, ".")]), ".")
	namespace := array.concat(parts, [told.pick(parts == [told.unknown], told.unknown, told.namespace)])[1]
}

_rows("k8sobserver", settings) := [{"watch": observed, "in": _namespaces(settings), "why": "its k8s_observer extension observes them"}] if {
	_uses_account(settings)
	observed := [resource | some [key, fallback, resource] in _observable; told.at(settings, [key], fallback) == true]
}

_rows("k8sleaderelector", settings) := [{"lock": "leases", "name": _expanded(settings.lease_name), "in": [_expanded(settings.lease_namespace)]}] if {
	_uses_account(settings)
}

_observable := [
	["observe_pods", true, "pods"],
	["observe_nodes", false, "nodes"],
	["observe_services", false, "services"],
	["observe_ingresses", false, "ingresses.networking.k8s.io"],
]

_sources := object.get(told.flags, "config", ["/etc/otelcol-contrib/config.yaml"])

# Later sources are merged over earlier ones.
_config := object.union_n([_read(source) | some source in _sources])

_read(source) := config if {
	config := told.file(trim_prefix(source, "file:")).data
	is_object(config)
} else := config if {
	startswith(source, "env:")
	config := yaml.unmarshal(told.env[trim_prefix(source, "env:")])
	is_object(config)
}

# The type and settings of each component that the service starts. One that is only defined does nothing.
_components := _started | {[_type(id), told.at(template, ["config"], {})] |
	some ["receivercreator", settings] in _started
	some id, template in settings.receivers
}

_started := {[_type(id), told.at(_config, [section, id], {})] |
	some section in ["receivers", "processors", "exporters"]
	some pipeline in _config.service.pipelines
	some id in pipeline[section]
} | {[_type(id), told.at(_config, ["extensions", id], {})] | some id in _config.service.extensions}

# Most types were renamed to snake case, and keep the old name as an alias.
_type(id) := replace(split(id, "/")[0], "_", "")

_uses_account(settings) if told.at(settings, ["auth_type"], "serviceAccount") == "serviceAccount"

_enabled(settings, pattern) := count([name | some name, metric in settings.metrics; metric.enabled == true; regex.match(pattern, name)]) > 0

_namespaces(settings) := [_expanded(name) | some name in told.at(settings, ["namespaces"], [])]

# Text with its ${env:NAME} filled in, where that is the whole of it.
_expanded(text) := text if {
	not contains(text, "$")
} else := object.get(told.env, regex.replace(text, `^\$\{(?:env:)?(\w+)\}$`, "$1"), told.unknown)
