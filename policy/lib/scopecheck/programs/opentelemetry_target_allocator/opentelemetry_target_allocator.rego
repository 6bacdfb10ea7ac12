package lib.scopecheck.programs.opentelemetry_target_allocator

import data.lib.scopecheck.discovery
import data.lib.scopecheck.told

program := {
	"name": "opentelemetry-target-allocator",
	"images": ["opentelemetry-operator/target-allocator", "otel/target-allocator"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-operator",
	"read": ["0.60.0", "0.90.0", "0.135.0", "0.158.0"],
	"files": ["cmd/otel-allocator/internal/config/config.go", "cmd/otel-allocator/internal/collector/collector.go", "cmd/otel-allocator/internal/watcher/promOperator.go"],
}

needs contains discovery.reading(_path)

needs contains {"watch": ["pods"], "in": [_collectors], "why": "it shares targets among the collectors' pods"}

# The collectors scrape, under their own account.
needs contains row if {
	some job in told.at(_config, ["config", "scrape_configs"], [])
	some finder in job.kubernetes_sd_configs
	some row in discovery.watches(finder)
}

needs contains row if {
	told.on(["--enable-prometheus-cr-watcher"], told.at(_config, ["prometheus_cr", "enabled"], false))
	some row in _monitor_rows
}

_monitor_rows := [
	{"watch": ["servicemonitors.monitoring.coreos.com", "podmonitors.monitoring.coreos.com"], "in": _allowed, "why": "it takes targets from them"},
	{"watch": ["probes.monitoring.coreos.com", "scrapeconfigs.monitoring.coreos.com"], "in": _allowed, "since": "0.113.0", "optional": true, "why": "it takes targets from them"},
	{"watch": ["namespaces"], "if": _allowed == [], "since": "0.93.0", "why": "it matches namespace selectors"},
	{"watch": ["secrets"], "in": _secrets, "since": "0.147.0", "optional": true, "why": "it follows the credentials that monitors refer to"},
	{"watch": ["pods", "services"], "in": [told.unknown], "optional": true, "why": "it discovers the targets of monitors"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [told.unknown], "since": "0.108.0", "optional": true, "why": "it discovers the targets of ServiceMonitors"},
]

_path := told.value(["--config-file"], "/conf/targetallocator.yaml")

_config := told.config(_path)

_collectors := told.value(["$OTELCOL_NAMESPACE"], told.at(_config, ["collector_namespace"], told.unknown))

_allowed := told.at(_config, ["prometheus_cr", "allow_namespaces"], [])

_secrets := listed if {
	listed := _config.prometheus_cr.secret_namespaces
	listed[0]
} else := [_collectors]
