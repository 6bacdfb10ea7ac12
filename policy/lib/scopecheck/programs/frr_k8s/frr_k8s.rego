package lib.scopecheck.programs.frr_k8s

import data.lib.scopecheck.told

program := {
	"name": "frr-k8s",
	"images": ["metallb/frr-k8s"],
	"commands": ["frr-k8s", "statuscleaner"],
	"complete": true,
	"source": "https://github.com/metallb/frr-k8s",
	"read": ["0.0.20", "0.0.22", "0.0.25"],
	"files": ["cmd/frr-k8s-controller", "cmd/statuscleaner", "internal/controller", "internal/webhooks"],
}

needs contains row if {
	told.command == "frr-k8s"
	not told.value(["--webhook-mode"], "") == "onlywebhook"
	some row in [
		{"watch": ["nodes", "frrconfigurations.frrk8s.metallb.io", "secrets"], "in": _home, "why": "it configures its node's router from them"},
		{"verbs": ["list", "watch", "create"], "on": [_states], "in": [], "why": "it reports its router's state"},
		{"verbs": ["update"], "on": [concat("/", [_states, "status"])], "in": [], "why": "it reports its router's state"},
		{"delegates": "reviews", "since": "0.0.25", "optional": true},
	]
}

needs contains row if {
	told.command == "statuscleaner"
	some row in [
		{"watch": ["pods"], "in": _home, "why": "it finds the nodes that have a router"},
		{"verbs": ["list", "watch", "delete"], "on": [_states], "in": [], "why": "it removes the states of other nodes"},
		{"verbs": ["list"], "on": ["nodes", "frrconfigurations.frrk8s.metallb.io"], "in": [], "why": "its webhook checks a configuration against the others"},
		{"watch": ["secrets", _webhooks], "in": _home, "if": _rotates, "why": _rotation},
		{"verbs": ["update"], "on": ["secrets"], "name": "frr-k8s-webhook-server-cert", "in": _home, "if": _rotates, "why": _rotation},
		{"verbs": ["update"], "on": [_webhooks], "name": "frr-k8s-validating-webhook-configuration", "if": _rotates, "why": _rotation},
	]
}

needs contains {"watch": ["frrk8sconfigurations.frrk8s.metallb.io"], "in": _home, "since": "0.0.25", "why": "it reads its log level from one"}

_home := told.values(["--namespace"], [told.namespace])

_states := "frrnodestates.frrk8s.metallb.io"

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_rotates := told.on(["--disable-cert-rotation"], false) == false

_rotation := "it issues and publishes its webhook's certificate"
