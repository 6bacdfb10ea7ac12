package lib.scopecheck.programs.argo_events

import data.lib.scopecheck.told

program := {
	"name": "argo-events",
	"images": ["argoproj/argo-events"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-events",
	"read": ["1.4.0", "1.7.0", "1.7.5", "1.8.0", "1.9.11"],
	"files": ["cmd/commands", "pkg/reconciler/cmd", "pkg/webhook"],
}

needs := object.get(_subcommands, told.words[0], [])

# Until 1.7 each kind had a controller of its own.
_subcommands := {
	"controller": array.flatten([_event_bus, _event_sources, _sensors, _election]),
	"eventbus-controller": _event_bus,
	"eventsource-controller": _event_sources,
	"sensor-controller": _sensors,
	"webhook-service": _webhook,
}

_event_bus := array.concat(_reconciles("eventbus", ["statefulsets.apps", "services", "configmaps"]), [
	{"verbs": ["list", "create"], "on": ["secrets"], "in": _watched, "why": "it makes each bus's credentials"},
	{"verbs": ["update", "delete"], "on": ["secrets"], "in": _watched, "optional": true, "why": "it replaces a bus's credentials"},
	{"verbs": ["list", "watch", "delete"], "on": ["persistentvolumeclaims"], "in": _watched, "optional": true, "why": "it removes a bus's volumes"},
])

_event_sources := _reconciles("eventsources", ["deployments.apps", "services"])

_sensors := _reconciles("sensors", ["deployments.apps"])

_election := [{"lock": "leases", "name": "argo-events-controller", "if": told.on(["--leader-election"], true)}]

_webhook := [
	{"verbs": ["get"], "on": ["configmaps"], "name": "extension-apiserver-authentication", "in": ["kube-system"], "why": "it reads the CA of the API server's client certificate at start-up"},
	{"verbs": ["get"], "on": ["secrets"], "name": "events-webhook-certs", "why": "it keeps its certificate in a Secret"},
	{"verbs": ["create"], "on": ["secrets"], "why": "it keeps its certificate in a Secret"},
	{
		"verbs": ["get"], "on": ["deployments.apps", "clusterroles.rbac.authorization.k8s.io"], "name": told.unknown,
		"why": "it looks up the owners of its Secret and its webhook",
	},
	{"verbs": ["create"], "on": [_webhooks], "why": "it registers its own webhook"},
	{"verbs": ["get", "update"], "on": [_webhooks], "name": "webhook.argo-events.argoproj.io", "why": "it registers its own webhook"},
]

_reconciles(plural, owned) := [
	{"watch": array.concat([sprintf("%s.argoproj.io", [plural])], owned), "in": _watched, "why": "it reconciles its own kinds"},
	{"verbs": ["create", "update"], "on": owned, "in": _watched, "why": "it reconciles its own kinds"},
	{"verbs": ["update"], "on": [sprintf("%s.argoproj.io%s", [plural, part]) | some part in ["", "/status"]], "in": _watched, "why": "it sets their finalizers and status"},
]

_watched := told.pick(told.on(["--namespaced"], false), told.values(["--managed-namespace", "$NAMESPACE"], ["argo-events"]), [])

_webhooks := "validatingwebhookconfigurations.admissionregistration.k8s.io"
