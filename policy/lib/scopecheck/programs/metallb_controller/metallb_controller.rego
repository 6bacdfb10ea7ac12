package lib.scopecheck.programs.metallb_controller

import data.lib.scopecheck.told

program := {
	"name": "metallb-controller",
	"images": ["metallb/controller"],
	"complete": true,
	"source": "https://github.com/metallb/metallb",
	"read": ["0.13.0", "0.13.12", "0.14.0", "0.14.9", "0.15.0", "0.15.3", "0.16.1"],
	"files": ["controller/main.go", "internal/k8s"],
}

needs := array.flatten([_allocation, _webhook, [
	{"verbs": ["list", "create"], "on": ["secrets"], "in": _home, "if": _makes_key, "why": "it makes the key that the speakers share"},
	{"verbs": ["get"], "on": ["deployments.apps"], "name": told.value(["--deployment", "$METALLB_DEPLOYMENT"], told.unknown), "in": _home, "if": _makes_key, "why": "its Deployment owns the speakers' key"},
	{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "in": _home, "since": "0.15.3", "why": "its pod owns its ConfigurationState"},
	{"verbs": ["list", "watch", "create", "patch"], "on": ["configurationstates.metallb.io"], "in": _home, "since": "0.15.3", "why": "it reports whether its configuration is valid"},
	{"delegates": "reviews", "since": "0.16.0", "optional": true},
]])

_allocation := [row |
	_mode != "onlywebhook"
	some row in [
		{"watch": ["services"], "in": [], "why": "it gives each LoadBalancer an address"},
		{"verbs": ["update"], "on": ["services/status"], "in": [], "why": "it gives each LoadBalancer an address"},
		{"watch": ["ipaddresspools.metallb.io", "communities.metallb.io"], "in": _home, "why": "it takes addresses from the pools"},
		{"watch": ["addresspools.metallb.io"], "in": _home, "before": "0.14.0", "why": "it takes addresses from the pools"},
		{"watch": ["namespaces"], "since": "0.13.9", "why": "a pool may select namespaces"},
		{"verbs": ["update"], "on": ["ipaddresspools.metallb.io/status"], "in": _home, "since": "0.15.0", "why": "it counts each pool's addresses"},
		{"verbs": ["patch"], "on": ["configurationstates.metallb.io/status"], "in": _home, "since": "0.15.3", "optional": true, "why": "it reports whether its configuration is valid"},
		{"events": "", "in": []},
	]
]

_webhook := [row |
	_mode != "disabled"
	some row in array.concat(_rotation, [
		{"verbs": ["list"], "on": ["bgpadvertisements.metallb.io", "bgppeers.metallb.io", "communities.metallb.io", "ipaddresspools.metallb.io", "l2advertisements.metallb.io"], "in": _home, "why": "its webhook checks an object against the others"},
		{"verbs": ["list"], "on": ["nodes"], "since": "0.14.0", "optional": true, "why": "its webhook checks node selectors"},
	])
]

_rotation := [object.union(row, {"why": "it issues and publishes its webhook's certificate"}) |
	not told.on(["--disable-cert-rotation"], false)
	some row in [
		{"watch": ["secrets"], "in": _home},
		{"verbs": ["update"], "on": ["secrets"], "name": told.unknown, "in": _home},
		{"watch": [_webhooks, _definitions]},
		{"verbs": ["update"], "on": [_webhooks], "name": "metallb-webhook-configuration", "since": "0.13.12"},
		{"verbs": ["update"], "on": [_definitions], "name": "bgppeers.metallb.io"},
	]
]

_home := told.values(["--namespace", "$METALLB_NAMESPACE"], [told.namespace])

_mode := told.value(["--webhook-mode"], "enabled")

_makes_key := told.value(["--ml-secret-name", "$METALLB_ML_SECRET_NAME"], "") != ""

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_definitions := "customresourcedefinitions.apiextensions.k8s.io"
