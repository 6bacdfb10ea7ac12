package lib.scopecheck.programs.falco_driver_loader

import data.lib.scopecheck.told

program := {
	"name": "falco-driver-loader",
	"images": ["falcosecurity/falco-driver-loader"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/falcosecurity/falco",
	"read": ["0.38.0", "0.39.0", "0.44.1"],
	"files": ["docker/driver-loader", "falcoctl: cmd/driver/config/config.go"],
}

needs := [
	{"watch": []},
	{"verbs": ["get"], "on": ["configmaps"], "name": _name, "in": _home, "since": "0.39.0", "if": _updates, "why": "it reads which driver Falco is to use"},
	{"verbs": ["list", "update"], "on": ["configmaps"], "in": _home, "before": "0.39.0", "if": _updates, "optional": true, "why": "it writes the driver into Falco's settings"},
]

_home := told.values(["$FALCOCTL_DRIVER_CONFIG_NAMESPACE"], [])

_name := told.value(["$FALCOCTL_DRIVER_CONFIG_CONFIGMAP"], told.unknown)

_updates := told.both(_home != [], told.on(["$FALCOCTL_DRIVER_CONFIG_UPDATE_FALCO"], true))
