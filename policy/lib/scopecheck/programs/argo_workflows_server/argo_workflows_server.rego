package lib.scopecheck.programs.argo_workflows_server

import data.lib.scopecheck.needs.workflow_config
import data.lib.scopecheck.told

program := {
	"name": "argo-workflows-server",
	"images": ["argoproj/argocli"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-workflows",
	"read": ["2.8.0", "2.12.0", "3.1.0", "3.3.0", "3.4.0", "3.4.10", "3.6.0", "3.7.0", "4.1.2"],
	"files": ["cmd/argo/commands/server.go", "server/apiserver/argoserver.go", "server/auth/sso", "server/cache"],
}

needs := [row | told.words[0] == "server"; some row in array.concat(_rows, _for_users)]

_rows := [
	workflow_config.read,
	{"watch": ["workflows.argoproj.io"], "in": _managed, "since": "3.6.0", "optional": true, "why": "it keeps a cache of Workflows"},
	{"watch": ["workflowtemplates.argoproj.io"], "in": _managed, "since": "3.7.0", "why": "it waits for an informer on WorkflowTemplates"},
	{"verbs": ["get"], "on": ["secrets"], "names": _sso_secrets, "if": _sso, "why": "single sign-on reads its client's credentials and its own key"},
	{"verbs": ["create"], "on": ["secrets"], "since": "2.12.0", "if": _sso, "why": "single sign-on tries to create its key at every start"},
	{"watch": ["serviceaccounts", "secrets"], "in": _managed, "since": "3.3.0", "before": "3.4.0", "if": _sso, "why": "single sign-on maps users to accounts"},
	{"watch": ["serviceaccounts"], "in": _managed, "since": "3.4.0", "before": "3.4.10", "if": _sso, "why": "single sign-on maps users to accounts"},
	{
		"watch": ["serviceaccounts"], "in": _managed, "since": "3.4.10",
		"if": told.both(_sso, told.at(workflow_config.setting("sso"), ["rbac", "enabled"], false)),
		"why": "single sign-on maps users to accounts",
	},
	workflow_config.database,
	{"verbs": ["get"], "on": ["secrets"], "name": _certificate, "since": "3.5.0", "if": told.both(_certificate != "", _secure), "why": "it reads its certificate at start-up"},
]

_for_users := [object.union_n([row, mode, {"in": _managed, "optional": true, "why": "in server mode it answers users with its own account"}]) |
	some mode in [{"if": "server" in _modes}, {"if": _modes == [], "before": "3.1.0"}]
	some row in [
		{"verbs": ["get", "list", "watch"], "on": ["workflows.argoproj.io", "workflowtemplates.argoproj.io", "cronworkflows.argoproj.io"]},
		{"verbs": ["create", "update", "patch", "delete"], "on": ["workflows.argoproj.io"]},
		{"verbs": ["create", "update", "delete"], "on": ["workflowtemplates.argoproj.io", "cronworkflows.argoproj.io"]},
		{"verbs": ["get"], "on": ["pods/log"]},
		{"verbs": ["get", "list", "watch", "delete"], "on": ["pods"]},
		{"verbs": ["list"], "on": ["workfloweventbindings.argoproj.io"], "since": "2.11.0"},
		{"verbs": ["list"], "on": ["sensors.argoproj.io"], "since": "3.0.0"},
	]
]

default _managed := []

_managed := told.values(["--managed-namespace", "$ARGO_MANAGED_NAMESPACE"], [told.namespace]) if {
	told.on(["--namespaced", "$ARGO_NAMESPACED"], false)
}

_modes := told.values(["--auth-mode", "$ARGO_AUTH_MODE"], [])

_sso := "sso" in _modes

_sso_secrets := array.concat(["sso"], [name |
	some key in ["clientId", "clientSecret"]
	name := told.at(workflow_config.setting("sso"), [key, "name"], "")
	name != ""
])

_certificate := told.value(["--tls-certificate-secret-name", "$ARGO_TLS_CERTIFICATE_SECRET_NAME"], "")

_secure := told.on(["--secure", "-e", "$ARGO_SECURE"], true)
