package lib.scopecheck.programs.argo_workflows_controller

import data.lib.scopecheck.needs.workflow_config
import data.lib.scopecheck.told

program := {
	"name": "argo-workflows-controller",
	"images": ["argoproj/workflow-controller"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-workflows",
	"read": ["2.8.0", "2.12.0", "3.0.0", "3.2.0", "3.3.0", "3.4.0", "3.6.0", "3.7.0", "4.0.0", "4.1.2"],
	"files": ["cmd/workflow-controller/main.go", "workflow/controller", "workflow/cron", "config/controller.go"],
}

# It asks before it watches ClusterWorkflowTemplates or namespaces, and does without them.
needs := [
	workflow_config.read,
	{"verbs": ["watch"], "on": ["configmaps"], "name": workflow_config.name, "since": "4.0.0", "if": _reloads, "optional": true, "why": "it reloads its configuration"},
	{"watch": [_kind("workflows"), _kind("workflowtemplates"), "pods"], "in": _managed, "why": "it runs Workflows"},
	{"verbs": ["update"], "on": [_kind("workflows")], "in": _managed, "why": "it records the progress of Workflows"},
	{"verbs": ["create"], "on": ["pods"], "in": _managed, "why": "it runs each step in a pod"},
	{"verbs": ["patch", "delete"], "on": ["pods", _kind("workflows")], "in": _managed, "optional": true, "why": "it labels and cleans up what has finished"},
	{"watch": [_kind("cronworkflows")], "in": _managed, "optional": true, "why": "it schedules CronWorkflows"},
	{"verbs": ["patch"], "on": [_kind("cronworkflows")], "in": _managed, "since": "2.12.0", "optional": true, "why": "it schedules CronWorkflows"},
	{"watch": ["configmaps"], "in": _managed, "since": "3.3.0", "why": "it waits for an informer on ConfigMaps that hold parameters and plugins"},
	{
		"watch": [_kind("workflowtasksets")], "in": _managed, "since": "3.2.0", "before": "3.4.0", "optional": true,
		"why": "it hands HTTP and plugin steps to an agent",
	},
	{
		"watch": [_kind("workflowtaskresults")], "in": _managed, "since": "3.3.0", "before": "3.4.0", "optional": true,
		"why": "steps report their outputs through them",
	},
	{
		"watch": [_kind("workflowtasksets"), _kind("workflowtaskresults"), _kind("workflowartifactgctasks")], "in": _managed,
		"since": "3.4.0",
		"why": "it waits for these informers before it runs any Workflow",
	},
	{
		"verbs": ["create", "patch"], "on": [_kind("workflowtasksets")], "in": _managed, "since": "3.2.0", "optional": true,
		"why": "it hands HTTP and plugin steps to an agent",
	},
	{
		"verbs": ["deletecollection"], "on": [_kind("workflowtaskresults")], "in": _managed, "since": "3.3.0", "optional": true,
		"why": "it cleans up after a Workflow",
	},
	{"verbs": ["create", "delete"], "on": ["persistentvolumeclaims"], "in": _managed, "optional": true, "why": "it makes the volumes of Workflows"},
	{
		"verbs": ["create", "delete"], "on": ["poddisruptionbudgets.policy"], "in": _managed, "optional": true,
		"why": "it makes the disruption budgets of Workflows",
	},
	{"verbs": ["get"], "on": [_kind("workflows"), "pods"], "in": _managed, "optional": true, "why": "it reads them anew after a conflict"},
	{"verbs": ["create"], "on": [_kind("workflows")], "in": _managed, "optional": true, "why": "it schedules CronWorkflows"},
	{"verbs": ["get"], "on": ["configmaps"], "in": _managed, "since": "2.12.0", "optional": true, "why": "it looks for a Workflow's artifact repository"},
	{"verbs": ["get"], "on": ["serviceaccounts"], "in": _managed, "optional": true, "why": "it finds the token of an executor's account"},
	workflow_config.database,
	{"verbs": ["get"], "on": ["secrets"], "names": _lock_secrets, "since": "3.7.0", "if": _lock_secrets != [], "optional": true, "why": "its configuration keeps locks in a database, and the credentials there"},
	{"lock": "leases", "name": _lock, "since": "3.0.0", "if": _elects},
	{"events": "", "in": _managed},
	{
		"verbs": ["get"], "on": ["secrets"], "name": "argo-workflows-agent-ca-certificates", "in": _managed, "since": "3.3.1",
		"optional": true,
		"why": "it looks for CA certificates to mount in each agent",
	},
]

_kind(plural) := concat(".", [plural, "argoproj.io"])

_managed := told.values(["--managed-namespace", "$ARGO_MANAGED_NAMESPACE"], [told.namespace]) if {
	told.on(["--namespaced", "$ARGO_NAMESPACED"], false)
} else := [name | name := workflow_config.setting("namespace"); name != ""]

default _elects := true

_elects := false if told.value(["$LEADER_ELECTION_DISABLE"], "") in {"true", told.unknown}

_instance := workflow_config.setting("instanceID")

default _lock := "workflow-controller"

_lock := told.unknown if not told.config_maps[workflow_config.name]

_lock := sprintf("workflow-controller-%v", [_instance]) if _instance != ""

_reloads := told.value(["$WATCH_CONTROLLER_SEMAPHORE_CONFIGMAPS"], "") != "false"

_lock_secrets := [secret |
	some engine in ["postgresql", "mysql"]
	some key in ["userNameSecret", "passwordSecret"]
	secret := told.at(workflow_config.setting("synchronization"), [engine, key, "name"], "")
	secret != ""
]
