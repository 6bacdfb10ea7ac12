package lib.scopecheck.programs.goldilocks

import data.lib.scopecheck.told

program := {
	"name": "goldilocks",
	"images": ["fairwinds/goldilocks", "fairwinds-ops/oss/goldilocks"],
	"complete": false,
	"source": "https://github.com/FairwindsOps/goldilocks",
	"read": ["4.15.0"],
	"files": ["pkg/controller", "pkg/vpa", "pkg/summary", "pkg/dashboard"],
}

# Left out: the owners of pods, which it lists by whatever kind they have.
needs contains row if {
	told.words[0] == "controller"
	some row in [
		{"watch": ["namespaces", "pods"], "in": [], "why": "it follows the workloads of the namespaces that ask for it"},
		{"verbs": ["get"], "on": ["namespaces"], "why": "it reads the labels of a pod's namespace"},
		{"verbs": ["list", "create", "update", "delete"], "on": [_autoscalers], "in": [told.unknown], "why": "it keeps one for each workload"},
	]
}

needs contains row if {
	told.words[0] == "dashboard"
	some row in [
		{"verbs": ["list"], "on": ["namespaces"], "why": "it shows those that ask for it"},
		{"verbs": ["list"], "on": [_autoscalers], "in": [told.unknown], "why": "it shows their recommendations"},
	]
}

_autoscalers := "verticalpodautoscalers.autoscaling.k8s.io"
