package lib.scopecheck.programs.gatekeeper

import data.lib.scopecheck.told

program := {
	"name": "gatekeeper",
	"images": ["openpolicyagent/gatekeeper", "open-policy-agent/gatekeeper"],
	"complete": true,
	"source": "https://github.com/open-policy-agent/gatekeeper",
	"read": ["3.7.0", "3.11.0", "3.13.0", "3.15.0", "3.18.0", "3.20.0", "3.21.0", "3.22.0", "3.23.0"],
	"files": ["main.go", "pkg/controller", "pkg/audit", "pkg/operations", "pkg/webhook"],
}

needs := array.flatten([_validation, _mutation, _extensions, _certificates])

_validation := [
	{"watch": ["configs.config.gatekeeper.sh"], "in": [], "why": "it reads its settings from a Config"},
	{"verbs": ["get"], "on": ["pods"], "why": "its own Pod owns the statuses that it writes"},
	{
		"watch": [_templates, "*.constraints.gatekeeper.sh", _definitions], "in": [], "if": _validates,
		"why": "it loads templates and their constraints",
	},
	{
		"verbs": ["create", "update"], "on": [_definitions], "if": _validates, "before": "3.18.0",
		"why": "it defines a kind for each template",
	},
	{
		"verbs": ["create", "update"], "on": [_definitions], "if": _does("generate"), "since": "3.18.0",
		"why": "it defines a kind for each template",
	},
	_reports(["constraintpodstatuses", "constrainttemplatepodstatuses"], _validates, "3.7.0"),
	{
		"verbs": ["update"], "on": ["constrainttemplates.templates.gatekeeper.sh/status", "*.constraints.gatekeeper.sh"], "in": [],
		"if": _does("status"), "optional": true, "why": "it sums up what each replica reports",
	},
	{
		"watch": ["syncsets.syncset.gatekeeper.sh"], "in": [], "if": _validates, "since": "3.15.0",
		"why": "SyncSets name the kinds that it caches",
	},
	{"watch": ["namespaces"], "if": _does("webhook"), "optional": true, "why": "constraints select namespaces by label"},
	{
		"verbs": ["list"], "on": ["*.*"], "in": [],
		"if": told.both(_does("audit"), told.on(["--audit-from-cache"], false) == false), "optional": true, "why": "its audit reads every kind",
	},
	{"events": "", "if": told.on(["--emit-admission-events"], false)},
	{"events": "", "if": told.on(["--emit-audit-events"], false)},
]

_mutation := [
	{
		"watch": ["assign.mutations.gatekeeper.sh", "assignmetadata.mutations.gatekeeper.sh", "modifyset.mutations.gatekeeper.sh"],
		"in": [], "if": _mutates, "why": "it loads mutators",
	},
	{"watch": ["assignimage.mutations.gatekeeper.sh"], "in": [], "if": _mutates, "since": "3.13.0", "why": "it loads mutators"},
	_reports(["mutatorpodstatuses"], _mutates, "3.7.0"),
]

_extensions := [
	{
		"watch": ["providers.externaldata.gatekeeper.sh"], "in": [], "if": _asks_providers, "since": "3.11.0",
		"why": "--enable-external-data is on",
	},
	{
		"watch": ["expansiontemplate.expansion.gatekeeper.sh"], "in": [], "if": _expands, "since": "3.13.0",
		"why": "it expands workloads into their pods",
	},
	{
		"watch": ["connections.connection.gatekeeper.sh"], "if": told.on(["--enable-violation-export"], false), "since": "3.20.0",
		"why": "Connections say where violations are exported",
	},
	{
		"verbs": ["list", "watch", "create", "update", "delete"],
		"on": ["validatingadmissionpolicies.admissionregistration.k8s.io", "validatingadmissionpolicybindings.admissionregistration.k8s.io"], "if": _does("generate"), "since": "3.18.0", "optional": true, "why": "it turns CEL templates into admission policies, where the cluster serves them",
	},
	{
		"watch": [_validating], "if": told.both(_does("generate"), told.on(["--sync-vap-enforcement-scope"], true)), "since": "3.22.0",
		"why": "it gives admission policies the scope of its webhook",
	},
	_reports(["expansiontemplatepodstatuses"], _expands, "3.13.0"),
	_reports(["configpodstatuses"], true, "3.18.0"),
	_reports(["providerpodstatuses"], _asks_providers, "3.21.0"),
]

_certificates := [object.union(row, {"why": "it issues and publishes its webhook certificate"}) |
	not told.on(["--disable-cert-rotation"], false)
	some row in [
		{"watch": ["secrets"]},
		{"verbs": ["update"], "on": ["secrets"], "name": "gatekeeper-webhook-server-cert"},
		{"watch": [_validating], "if": _does("webhook")},
		{"verbs": ["update"], "on": [_validating], "name": _validating_name, "if": _does("webhook")},
		{"watch": [_mutating], "if": _does("mutation-webhook")},
		{"verbs": ["update"], "on": [_mutating], "name": _mutating_name, "if": _does("mutation-webhook"), "optional": true},
	]
]

_reports(kinds, applies, since) := [object.union(row, {"if": applies, "since": since, "why": "each replica reports what it has loaded"}) |
	statuses := [concat(".", [kind, "status.gatekeeper.sh"]) | some kind in kinds]
	some row in [{"watch": statuses, "in": []}, {"verbs": ["create", "update", "delete"], "on": statuses}]
]

_does(operation) := operation in told.values(["--operation"], [operation])

_validates := true in {_does("audit"), _does("status"), _does("webhook")}

_mutates := true in {_does("mutation-webhook"), _does("mutation-status"), _does("mutation-controller")}

_asks_providers := told.on(["--enable-external-data"], true)

_expands := told.on(["--enable-generator-resource-expansion"], true)

_validating_name := told.value(["--validating-webhook-configuration-name"], "gatekeeper-validating-webhook-configuration")

_mutating_name := told.value(["--mutating-webhook-configuration-name"], "gatekeeper-mutating-webhook-configuration")

_templates := "constrainttemplates.templates.gatekeeper.sh"

_definitions := "customresourcedefinitions.apiextensions.k8s.io"

_validating := "validatingwebhookconfigurations.admissionregistration.k8s.io"

_mutating := "mutatingwebhookconfigurations.admissionregistration.k8s.io"
