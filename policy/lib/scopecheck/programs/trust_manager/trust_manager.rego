package lib.scopecheck.programs.trust_manager

import data.lib.scopecheck.told

program := {
	"name": "trust-manager",
	"images": ["jetstack/trust-manager"],
	"complete": true,
	"source": "https://github.com/cert-manager/trust-manager",
	"read": ["0.3.0", "0.7.0", "0.17.0", "0.20.0", "0.21.0", "0.24.0"],
	"files": ["cmd/trust-manager/app", "pkg/bundle"],
}

needs := [
	{"watch": ["bundles.trust.cert-manager.io", "namespaces"], "in": [], "why": "it copies Bundles into namespaces"},
	{"verbs": ["update"], "on": [_status], "in": [], "before": "0.7.0", "why": "it reports on Bundles"},
	{"verbs": ["patch"], "on": [_status], "in": [], "since": "0.7.0", "why": "it reports on Bundles"},
	{"watch": ["secrets", "configmaps"], "in": told.values(["--trust-namespace"], ["cert-manager"]), "why": "it reads a Bundle's sources"},
	{"verbs": ["list", "watch", "create"], "on": ["configmaps"], "in": _targets, "why": "it writes a Bundle's targets"},
	{"verbs": ["update"], "on": ["configmaps"], "in": _targets, "before": "0.7.0", "why": "it writes a Bundle's targets"},
	{"verbs": ["patch"], "on": ["configmaps"], "in": _targets, "since": "0.7.0", "why": "it writes a Bundle's targets"},
	{"verbs": ["delete"], "on": ["configmaps"], "in": _targets, "optional": true, "why": "it removes targets that are no longer wanted"},
	{
		"watch": ["secrets"], "in": _targets, "since": "0.7.0", "if": told.on(["--secret-targets-enabled"], false),
		"why": "--secret-targets-enabled is on",
	},
	{"lock": "leases", "name": "trust-manager-leader-election", "since": "0.7.0", "if": _elects},
	{"events": "", "in": [], "before": "0.21.0"},
	{"events": "events.k8s.io", "in": [], "since": "0.21.0"},
	{
		"verbs": ["create"], "on": ["events"], "since": "0.21.0", "if": _elects, "optional": true,
		"why": "its leader election records core events",
	},
]

_status := "bundles.trust.cert-manager.io/status"

_targets := told.values(["--target-namespaces"], [])

_elects := told.on(["--leader-elect"], true)
