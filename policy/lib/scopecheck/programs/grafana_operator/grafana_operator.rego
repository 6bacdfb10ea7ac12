package lib.scopecheck.programs.grafana_operator

import data.lib.scopecheck.told

program := {
	"name": "grafana-operator",
	"images": ["grafana/grafana-operator", "grafana-operator/grafana-operator"],
	"complete": true,
	"source": "https://github.com/grafana/grafana-operator",
	"read": ["5.3.0", "5.7.0", "5.9.0", "5.12.0", "5.16.0", "5.17.0", "5.20.0", "5.21.0", "5.22.0", "5.24.0"],
	"files": ["main.go", "controllers"],
}

needs := array.concat(_start, [object.union({"in": _watched, "why": "it runs and configures Grafana"}, row) | some row in array.concat(_kinds, _instances)])

_kinds := [object.union(row, {"since": since}) |
	some since, kinds in {
		"5.0.0": ["grafanas", "grafanadashboards", "grafanadatasources", "grafanafolders"],
		"5.7.0": ["grafanaalertrulegroups"],
		"5.9.0": ["grafanacontactpoints"],
		"5.12.0": ["grafananotificationpolicies"],
		"5.16.0": ["grafananotificationtemplates"],
		"5.17.0": ["grafanamutetimings", "grafanalibrarypanels", "grafananotificationpolicyroutes"],
		"5.20.0": ["grafanaserviceaccounts"],
		"5.22.0": ["grafanamanifests"],
	}
	some row in [{"watch": _own(kinds, "")}, {"verbs": ["update"], "on": _own(kinds, "/status"), "optional": true}]
]

_instances := [
	{"verbs": ["list", "watch", "create", "update"], "on": ["deployments.apps", "configmaps", "secrets", "services", "serviceaccounts"]},
	{"watch": ["persistentvolumeclaims", "ingresses.networking.k8s.io"], "since": "5.21.0"},
	{"verbs": ["patch"], "on": _own(["grafanadashboards", "grafanadatasources", "grafanafolders"], ""), "since": "5.17.0", "optional": true, "why": "it sets their finalizers"},
	{"events": "", "since": "5.12.0", "before": "5.22.0", "why": "it records events"},
	{"events": "events.k8s.io", "since": "5.22.0", "why": "it records events"},
]

_start := [
	{"verbs": ["list"], "on": ["namespaces"], "if": _selects, "why": "it selects namespaces by label"},
	{"lock": "leases", "if": told.on(["--leader-elect", "$ENABLE_LEADER_ELECTION"], false)},
]

_own(kinds, part) := [concat("", [kind, ".grafana.integreatly.org", part]) | some kind in kinds]

_listed := told.values(["$WATCH_NAMESPACE"], [])

_selects := told.both(_listed == [], contains(told.value(["$WATCH_NAMESPACE_SELECTOR"], ""), ":"))

_watched := told.pick(_selects, [told.unknown], _listed)
