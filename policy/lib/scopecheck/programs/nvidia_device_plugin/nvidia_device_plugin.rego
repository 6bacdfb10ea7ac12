package lib.scopecheck.programs.nvidia_device_plugin

import data.lib.scopecheck.told

program := {
	"name": "nvidia-device-plugin",
	"images": ["nvidia/k8s-device-plugin", "nvidia/gpu-feature-discovery"],
	"commands": ["", "nvidia-device-plugin", "mps-control-daemon", "config-manager", "gpu-feature-discovery"],
	"complete": true,
	"source": "https://github.com/NVIDIA/k8s-device-plugin",
	"read": ["0.15.0", "0.18.0", "0.19.0", "0.20.0"],
	"files": ["cmd", "internal/lm/output.go"],
}

# The plugin and the MPS daemon talk only to the kubelet and the driver.
needs contains {"watch": []}

needs contains {"watch": ["nodes"], "name": told.unknown, "why": "it chooses a configuration by its node's label"} if told.command == "config-manager"

needs contains row if {
	told.command == "gpu-feature-discovery"
	some row in [
		{"verbs": ["get", "create", "update"], "on": [_features], "in": _home, "before": "0.19.0", "if": told.on(_publishes, false), "why": "it publishes its node's labels in one"},
		{"verbs": ["get", "create", "update"], "on": [_features], "in": _home, "since": "0.19.0", "if": told.on(_publishes, true), "why": "it publishes its node's labels in one"},
		{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "in": _home, "since": "0.19.0", "if": told.both(told.on(_publishes, true), told.has(["$POD_NAME"])), "optional": true, "why": "its pod's owner owns what it publishes"},
	]
}

_features := "nodefeatures.nfd.k8s-sigs.io"

_publishes := ["--use-node-feature-api", "$GFD_USE_NODE_FEATURE_API", "$USE_NODE_FEATURE_API"]

_home := told.values(["--namespace", "$NAMESPACE"], [told.namespace])
