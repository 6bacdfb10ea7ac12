package lib.scopecheck.programs.chaos_controller_manager

import data.lib.scopecheck.told

program := {
	"name": "chaos-controller-manager",
	"images": ["chaos-mesh/chaos-mesh", "pingcap/chaos-mesh"],
	"complete": true,
	"source": "https://github.com/chaos-mesh/chaos-mesh",
	"read": ["0.8.0", "0.9.0", "1.0.0", "1.1.0", "1.2.0", "2.0.0", "2.1.0", "2.4.0", "2.7.0", "2.8.3"],
	"files": ["cmd/chaos-controller-manager", "pkg/config/controller.go", "controllers", "pkg/workflow/controllers"],
}

needs := array.flatten([_rows, [{"verbs": ["list", "watch", "update"], "on": _own(kinds), "in": _target, "since": since, "if": _runs_all, "why": "it runs experiments"} |
	some since, kinds in _experiments
]])

_rows := [
	{
		"verbs": ["list", "watch", "update"], "on": _own(["podchaos", "networkchaos", "iochaos"]), "in": _target, "if": _runs_all,
		"why": "it runs experiments",
	},
	{
		"watch": ["schedules.chaos-mesh.org", "workflows.chaos-mesh.org", "workflownodes.chaos-mesh.org"], "in": _target, "since": "2.0.0",
		"if": _runs_all,
		"why": "it runs schedules and workflows",
	},
	{"watch": ["remoteclusters.chaos-mesh.org"], "in": [], "since": "2.5.0", "if": _runs_all, "why": "it reconciles RemoteClusters, which are cluster-scoped"},
	{
		"verbs": ["list", "watch", "create", "update"], "on": _own(["podnetworkchaos", "podiochaos", "podhttpchaos"]), "in": _target,
		"since": "2.0.0", "if": _runs_all, "why": "it keeps the faults of each pod in them",
	},
	{
		"verbs": ["update"], "on": _statuses(["podnetworkchaos", "podiochaos", "podhttpchaos"]), "in": _target, "since": "2.0.0",
		"if": _runs_all, "why": "an experiment waits for the status of each pod's faults",
	},
	{"verbs": ["update"], "on": _statuses(["workflows", "workflownodes"]), "in": _target, "since": "2.0.0", "if": _runs_all, "optional": true, "why": "it runs workflows"},
	{"verbs": ["update"], "on": _statuses(["statuschecks"]), "in": _target, "since": "2.2.0", "if": _runs_all, "optional": true, "why": "it runs the checks of workflows"},
	{"watch": _own(["statuschecks"]), "in": _target, "since": "2.2.0", "if": _runs_all, "why": "it runs the checks of workflows"},
	{
		"verbs": ["create", "update", "delete"], "on": _own(["schedules", "workflows", "workflownodes"]), "in": _target, "since": "2.0.0",
		"if": _runs_all, "optional": true, "why": "it runs schedules and workflows",
	},
	{"watch": ["pods"], "in": _target, "why": "it selects the pods of an experiment"},
	{"verbs": ["delete"], "on": ["pods"], "in": _target, "optional": true, "why": "it kills pods"},
	{"verbs": ["patch"], "on": ["pods"], "in": _target, "since": "2.0.0", "optional": true, "why": "it makes pods fail"},
	{"watch": ["namespaces"], "if": told.both(_filters, _target == []), "why": "$ENABLE_FILTER_NAMESPACE reads their annotations"},
	object.union(_finds_daemon, {"verbs": ["get"], "on": ["endpoints"], "since": "1.1.0", "before": "2.0.0"}),
	object.union(_finds_daemon, {"verbs": ["list"], "on": ["endpoints"], "since": "2.0.0", "before": "2.7.0"}),
	object.union(_finds_daemon, {"verbs": ["watch"], "on": ["endpoints"], "since": "2.0.0", "before": "2.7.0", "optional": true}),
	object.union(_finds_daemon, {"verbs": ["list"], "on": ["endpointslices.discovery.k8s.io"], "since": "2.7.0"}),
	object.union(_finds_daemon, {"verbs": ["watch"], "on": ["endpointslices.discovery.k8s.io"], "since": "2.7.0", "optional": true}),
	{
		"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "since": "1.2.0", "if": told.on(["$SECURITY_MODE"], true),
		"why": "it checks that an experiment's author may touch its targets",
	},
	{"lock": "configmaps", "name": told.unknown, "before": "2.1.0", "if": told.on(_election, false)},
	{"lock": "configmaps", "name": "chaos-mesh", "in": _home, "since": "2.1.0", "before": "2.7.0", "if": _elects},
	{"lock": "leases", "name": "chaos-mesh", "in": _home, "since": "2.4.0", "if": _elects},
	{"events": "", "in": _target},
	{"verbs": ["list"], "on": ["nodes"], "if": _target == [], "optional": true, "why": "an experiment may select pods by node"},
	{"verbs": ["create"], "on": ["pods"], "in": _target, "since": "2.0.0", "optional": true, "why": "it runs the tasks of workflows"},
	{"verbs": ["get"], "on": ["pods/log"], "in": _target, "since": "2.0.0", "optional": true, "why": "it runs the tasks of workflows"},
]

_experiments := {
	"2.0.0": ["stresschaos", "timechaos", "kernelchaos", "awschaos", "dnschaos", "gcpchaos", "httpchaos", "jvmchaos"],
	"2.1.0": ["physicalmachinechaos"],
	"2.2.0": ["azurechaos"],
	"2.3.0": ["blockchaos"],
}

_own(kinds) := [concat(".", [kind, "chaos-mesh.org"]) | some kind in kinds]

_statuses(kinds) := [concat("/", [resource, "status"]) | some resource in _own(kinds)]

# From 2.0 on it reads through a cache, which goes stale without a watch.
_finds_daemon := {"in": _home, "why": "it looks up the chaos daemon of a pod's node"}

_target := told.pick(told.on(["$CLUSTER_SCOPED"], true), [], told.values(["$TARGET_NAMESPACE"], []))

_home := told.values(["$NAMESPACE"], ["default"])

_runs_all := told.values(["$ENABLED_CONTROLLERS"], ["*"]) == ["*"]

_filters := told.on(["$ENABLE_FILTER_NAMESPACE"], false)

_election := ["--enable-leader-election", "$ENABLE_LEADER_ELECTION"]

_elects := told.on(_election, true)
