package lib.scopecheck.programs.argo_cd

import data.lib.scopecheck.told

program := {
	"name": "argo-cd",
	"images": ["argoproj/argocd", "dexidp/dex"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-cd",
	"read": ["1.5.0", "2.0.0", "2.4.0", "2.5.0", "2.8.0", "2.9.0", "2.10.0", "2.14.0", "3.5.1"],
	"files": [
		"cmd", "controller/appcontroller.go", "controller/sharding", "server/server.go", "applicationset/controllers",
		"notification_controller/controller", "util/settings/settings.go",
	],
}

# The image's entry point is an init process, so the component may be named in the arguments.
# Dex's image runs a copy of Argo CD's binary, as `rundex`.
needs := [row |
	some component, rows in _components
	component in array.concat([told.command], [regex.replace(word, `.*/`, "") | some word in told.words])
	some row in rows
]

# What it may deploy depends on the clusters and projects that it is given later, and is left out.
_components := {
	"argocd-application-controller": _application_controller,
	"argocd-server": _server,
	"argocd-applicationset-controller": _application_set_controller,
	"argocd-notifications": _notifications,
	"argocd-repo-server": [{"watch": []}],
	"argocd-cmp-server": [{"watch": []}],
	"argocd-commit-server": [{"watch": []}],
	"rundex": [_settings],
	"redis-initial-password": _redis_password,
}

_settings := {"watch": ["configmaps", "secrets"], "why": "it waits for its settings"}

_projects := {"watch": ["appprojects.argoproj.io"], "why": "it checks Applications against their projects"}

_application_controller := [
	_settings,
	_projects,
	{"watch": [_applications], "in": _application_scope, "why": "it reconciles Applications"},
	{"verbs": ["patch"], "on": [_applications], "why": "it reports on Applications"},
	{"verbs": ["get"], "on": [_applications], "why": "it reads an Application anew before it syncs it"},
	{"verbs": ["get", "patch"], "on": [_applications], "in": array.slice(_edited_in, 1, count(_edited_in)), "since": "2.5.0", "if": count(_edited_in) > 1, "optional": true, "why": "it syncs the Applications of further namespaces"},
	{"verbs": ["patch"], "on": ["appprojects.argoproj.io"], "optional": true, "why": "it removes the finalizer of an empty project"},
	{"verbs": ["create"], "on": ["events"], "optional": true, "why": "it records what it syncs"},
	{"verbs": ["get", "list", "watch"], "on": ["deployments.apps"], "since": "2.9.0", "if": _shards, "why": "dynamic cluster distribution counts its replicas"},
	{
		"verbs": ["get", "update"], "on": ["configmaps"], "name": "argocd-app-controller-shard-cm", "since": "2.9.0", "if": _shards,
		"why": "dynamic cluster distribution keeps its shards in a ConfigMap",
	},
	{
		"verbs": ["create"], "on": ["configmaps"], "since": "2.9.0", "if": _shards, "optional": true,
		"why": "dynamic cluster distribution makes its ConfigMap if there is none",
	},
]

_server := [
	_settings,
	_projects,
	{"watch": [_applications], "in": _application_scope, "why": "it serves Applications"},
	{"watch": [_application_sets], "in": _application_scope, "since": "2.5.0", "optional": true, "why": "it serves ApplicationSets"},
	{"verbs": ["create", "update", "patch", "delete"], "on": [_applications], "in": _edited_in, "optional": true, "why": "it edits Applications for its users"},
	{"verbs": ["get"], "on": [_applications, "appprojects.argoproj.io"], "why": "it reads them anew for its users"},
	{"verbs": ["create", "update", "delete"], "on": ["appprojects.argoproj.io", "secrets"], "optional": true, "why": "it edits projects, clusters and repositories for its users"},
	{"verbs": ["list"], "on": ["events"], "optional": true, "why": "it shows an Application's events"},
	{"verbs": ["update"], "on": ["secrets"], "name": "argocd-secret", "optional": true, "why": "it stores its signing key and certificate"},
	{"verbs": ["create"], "on": ["events"], "in": _edited_in, "optional": true, "why": "it records what its users do"},
	{
		"verbs": ["create"], "on": ["pods/exec"], "in": [told.unknown], "since": "2.4.0",
		"if": told.at(told.config_maps, ["argocd-cm", "exec.enabled"], "") == "true", "optional": true,
		"why": "exec.enabled offers a terminal",
	},
]

_application_set_controller := [
	_settings,
	{"watch": [_application_sets, _applications, "secrets"], "in": _application_set_scope, "why": "it reconciles ApplicationSets"},
	{"verbs": ["create", "delete"], "on": [_applications], "why": "it generates Applications"},
	{"verbs": ["patch"], "on": [_applications], "since": "2.9.0", "why": "it keeps Applications up to date"},
	{"verbs": ["update"], "on": [_applications, _application_sets], "optional": true, "why": "it removes finalizers and annotations"},
	{"verbs": ["update"], "on": ["applicationsets.argoproj.io/status"], "why": "it reports on ApplicationSets"},
	{"events": "", "since": "2.4.0"},
	{
		"watch": ["appprojects.argoproj.io"], "in": _application_set_scope, "since": "2.14.0", "optional": true,
		"why": "it checks generated Applications against their projects",
	},
	{
		"lock": "leases", "name": "58ac56fa.applicationsets.argoproj.io",
		"if": told.on(["--enable-leader-election", "$ARGOCD_APPLICATIONSET_CONTROLLER_ENABLE_LEADER_ELECTION"], false),
	},
]

_notifications := [
	_projects,
	{"watch": [_applications], "in": _application_scope, "why": "it sends notifications about Applications"},
	{"verbs": ["patch"], "on": [_applications], "why": "it notes what it has sent"},
	{
		"watch": ["configmaps"], "name": told.value(["--config-map-name"], "argocd-notifications-cm"), "in": _notification_scope,
		"why": "it waits for its settings",
	},
	{"watch": ["secrets"], "name": told.value(["--secret-name"], "argocd-notifications-secret"), "in": _notification_scope, "why": "it waits for its settings"},
]

_redis_password := [
	{"verbs": ["create"], "on": ["secrets"], "why": "it makes the password of Redis"},
	{"verbs": ["get"], "on": ["secrets"], "name": "argocd-redis", "why": "it checks the password of Redis"},
]

_applications := "applications.argoproj.io"

_application_sets := "applicationsets.argoproj.io"

_known(keys) := [name | some name in told.values(keys, []); name != told.unknown]

_further_namespaces := _known(["--application-namespaces", "$ARGOCD_APPLICATION_NAMESPACES"])

# One further namespace is enough to make the informer cluster-wide.
_application_scope := told.pick(_further_namespaces == [], [told.namespace], [])

_edited_in := array.concat([told.namespace], [name |
	some name in _further_namespaces
	regex.match(`^[a-z0-9-]+$`, name) # not a pattern
])

_application_set_scope := [told.namespace |
	_known(["--applicationset-namespaces", "$ARGOCD_APPLICATIONSET_CONTROLLER_NAMESPACES"]) == []
]

_notification_scope := told.pick(_self_service, [], [told.namespace])

_self_service := told.on(
	["--self-service-notification-enabled", "$ARGOCD_NOTIFICATION_CONTROLLER_SELF_SERVICE_NOTIFICATION_ENABLED"],
	false,
)

_shards := told.on(["--dynamic-cluster-distribution-enabled", "$ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION"], false)
