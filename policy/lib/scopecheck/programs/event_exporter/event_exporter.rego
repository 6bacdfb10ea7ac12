package lib.scopecheck.programs.event_exporter

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-event-exporter",
	"images": ["resmoio/kubernetes-event-exporter"],
	"complete": true,
	"source": "https://github.com/resmoio/kubernetes-event-exporter",
	"read": ["1.7"],
	"files": ["main.go", "pkg/kube", "pkg/exporter/config.go"],
}

# Left out: the labels of each event's object, which it does without.
needs := [
	{"watch": ["events"], "in": told.pick(_config == {}, [told.unknown], [name | name := told.at(_config, ["namespace"], ""); name != ""]), "why": "it exports them"},
	{"lock": "leases", "name": told.at(_config, ["leaderElection", "leaderElectionID"], "kubernetes-event-exporter"), "if": told.at(_config, ["leaderElection", "enabled"], false)},
	{"unchecked": "its configuration is not among the mounted files", "if": _config == {}},
]

_config := told.config(told.value(["-conf"], ""))
