package lib.scopecheck.programs.ebpf_instrumentation

import data.lib.scopecheck.told

program := {
	"name": "opentelemetry-ebpf-instrumentation",
	"images": ["opentelemetry-ebpf-instrumentation/ebpf-instrument", "otel/ebpf-instrument"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-ebpf-instrumentation",
	"read": [],
	"files": ["pkg/kubecache/meta/informers_init.go", "pkg/internal/kube/informer_provider.go", "pkg/transform/k8s.go"],
}

needs := [
	{"watch": []},
	{"watch": ["pods"], "in": [], "if": _informs, "why": "it names the pod of each process"},
	{"watch": [kind | some kind in ["nodes", "services"]; not contains(_disabled, trim_suffix(kind, "s"))], "in": [], "if": _informs, "why": "it names the peers of each request"},
	{"unchecked": "its configuration is not among the mounted files", "if": told.both(_path != "", _config == {})},
]

_path := told.value(["$OTEL_EBPF_CONFIG_PATH", "--config"], "")

_config := told.config(_path)

_option(variable, key) := lower(sprintf("%v", [told.value([variable], told.at(_config, ["attributes", "kubernetes", key], ""))]))

_informs := told.both(
	_option("$OTEL_EBPF_KUBE_METADATA_ENABLE", "enable") in {"true", "autodetect"},
	_option("$OTEL_EBPF_KUBE_META_CACHE_ADDRESS", "meta_cache_address") == "",
)

_disabled := _option("$OTEL_EBPF_KUBE_DISABLE_INFORMERS", "disable_informers")
