package lib.scopecheck.programs.falco_talon

import data.lib.scopecheck.told

program := {
	"name": "falco-talon",
	"images": ["falcosecurity/falco-talon"],
	"complete": true,
	"source": "https://github.com/falcosecurity/falco-talon",
	"read": ["0.3.0"],
	"files": ["cmd/server.go", "configuration", "actionners/kubernetes", "notifiers/k8sevents", "internal/kubernetes/client"],
}

needs contains {
	"lock": "leases", "name": "falco-talon", "in": told.values(["$NAMESPACE"], ["falco"]),
	"if": told.at(_config, ["deduplication", "leader_election"], true),
}

needs contains {"verbs": ["create"], "on": ["events"], "in": [], "optional": true, "why": "it records what it did"} if {
	"k8sevents" in told.at(_config, ["default_notifiers"], [])
}

needs contains object.union(row, {"in": [], "optional": true, "why": sprintf("a rule answers with %s", [name])}) if {
	some name in _actionners
	some row in _asks[name]
}

needs contains {"unchecked": sprintf("what %s asks is not in the catalogue", [name])} if {
	some name in _actionners
	regex.match(`^(kubernetes|calico|cilium):`, name)
	not _asks[name]
}

needs contains {"unchecked": "its configuration is not among the mounted files"} if _config == {}

_asks := {
	"kubernetes:terminate": [{"verbs": ["get", "delete"], "on": ["pods"]}],
	"kubernetes:label": [{"verbs": ["get", "patch"], "on": ["pods"]}],
	"kubernetes:annotation": [{"verbs": ["get", "patch"], "on": ["pods"]}],
	"kubernetes:log": [{"verbs": ["get"], "on": ["pods", "pods/log"]}],
	"kubernetes:exec": [{"verbs": ["create"], "on": ["pods/exec"]}],
	"kubernetes:script": [{"verbs": ["create"], "on": ["pods/exec"]}],
	"kubernetes:networkpolicy": [{"verbs": ["get", "create", "update"], "on": ["networkpolicies.networking.k8s.io"]}],
}

_config := told.config(told.value(["--config", "-c"], "/etc/falco-talon/config.yaml"))

_actionners := {found[1] | some file in told.files; some found in regex.find_all_string_submatch_n(`(?m)^[ -]*actionner: *"?(\w+:\w+)`, file.text, -1)}
