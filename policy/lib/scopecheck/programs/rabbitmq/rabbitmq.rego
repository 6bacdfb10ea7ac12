package lib.scopecheck.programs.rabbitmq

import data.lib.scopecheck.told

program := {
	"name": "rabbitmq",
	"images": ["rabbitmq"],
	"complete": true,
	"source": "https://github.com/rabbitmq/rabbitmq-server",
	"read": ["3.13.0", "4.0.0", "4.1.0", "4.3.5"],
	"files": ["deps/rabbitmq_peer_discovery_k8s"],
}

# From 4.1 the plugin joins the first pod by name.
needs := [
	{"watch": []},
	{"verbs": ["get"], "on": ["endpoints"], "name": told.unknown, "before": "4.1.0", "if": _discovers, "why": "it finds its peers"},
	{"verbs": ["create"], "on": ["events"], "before": "4.1.0", "if": _discovers, "optional": true, "why": "it records that it has joined"},
	{"unchecked": "its configuration is not among the mounted files", "before": "4.1.0", "if": count(_settings) == 0},
]

_settings := [file.text | some file in told.files; endswith(file.path, ".conf")]

_discovers := regex.match(`(?m)^\s*cluster_formation\.peer_discovery_backend\s*=\s*(rabbit_peer_discovery_k8s|k8s|kubernetes)\b`, concat("\n", _settings))
