package lib.scopecheck.programs.flux_notification_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-notification-controller",
	"images": ["fluxcd/notification-controller"],
	"rebuilds": ["fluxcd-notification-controller"],
	"complete": false,
	"source": "https://github.com/fluxcd/notification-controller",
	"read": ["1.0.0", "1.2.0", "1.6.0", "1.7.0", "1.9.3"],
	"files": ["main.go", "internal/controller", "internal/server"],
}

# Left out: the objects that a Receiver annotates, and those whose labels an Alert selects by.
needs := [
	{"watch": ["alerts.notification.toolkit.fluxcd.io", "providers.notification.toolkit.fluxcd.io"], "in": _watched, "why": "it sends events where they say"},
	{"verbs": ["list", "watch", "patch"], "on": ["receivers.notification.toolkit.fluxcd.io"], "in": _watched, "why": "it reconciles them"},
	{"verbs": ["patch"], "on": ["receivers.notification.toolkit.fluxcd.io/status"], "in": _watched, "why": "it publishes each Receiver's path"},
	{"verbs": ["get"], "on": ["secrets"], "in": _watched, "optional": true, "why": "it reads the tokens of Receivers and Providers"},
	{"watch": ["secrets"], "in": _watched, "since": "1.7.0", "if": told.gate(["--feature-gates"], "DisableConfigWatchers", false) == false, "why": "it reacts to a Receiver's new token"},
	{"lock": "leases", "name": "notification-controller-leader-election", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))
