package lib.scopecheck.programs.zalando_postgres_operator

import data.lib.scopecheck.told

program := {
	"name": "zalando-postgres-operator",
	"images": ["zalando/postgres-operator", "acid/postgres-operator"],
	"reads": ["OperatorConfiguration"],
	"complete": true,
	"source": "https://github.com/zalando/postgres-operator",
	"read": ["1.8.0", "1.15.1", "2.0.1"],
	"files": ["cmd/main.go", "pkg/controller", "pkg/cluster", "pkg/util/config/config.go", "pkg/util/k8sutil"],
}

needs := array.concat(_start, [object.union({"in": _watched, "why": "it runs PostgreSQL clusters"}, row) | some row in _clusters])

_start := [
	{"verbs": ["get"], "on": ["operatorconfigurations.acid.zalan.do"], "name": _object, "if": _object != "", "why": "it reads its settings"},
	{"verbs": ["get"], "on": ["configmaps"], "name": _config_map, "if": told.both(_object == "", _config_map != ""), "why": "it reads its settings"},
	{"verbs": ["get"], "on": ["namespaces"], "name": _namespace, "if": _namespace != "*", "optional": _namespace == told.unknown, "why": "it checks that its namespace exists"},
	{"verbs": ["get", "create"], "on": [_definitions], "if": _registers, "optional": true, "why": "it registers its kinds"},
	{"verbs": ["patch"], "on": [_definitions], "name": "postgresqls.acid.zalan.do", "before": "2.0.0", "if": _registers, "optional": true, "why": "it registers its kinds"},
	{"verbs": ["update"], "on": [_definitions], "name": "postgresqls.acid.zalan.do", "since": "2.0.0", "if": _registers, "optional": true, "why": "it registers its kinds"},
	{"unchecked": "its settings are not in the input", "if": _unread},
]

_clusters := [
	{"verbs": ["get", "list", "watch"], "on": ["postgresqls.acid.zalan.do", "nodes"]},
	{"verbs": ["patch"], "on": ["postgresqls.acid.zalan.do/status"], "before": "2.0.0"},
	{"verbs": ["update"], "on": ["postgresqls.acid.zalan.do/status"], "since": "2.0.0"},
	{"verbs": ["get", "list", "watch", "patch", "delete"], "on": ["pods"]},
	{"verbs": ["get", "create", "patch", "delete"], "on": ["statefulsets.apps", "services"]},
	{"verbs": ["get", "create", "update", "delete"], "on": ["secrets"]},
	{"verbs": ["get", "create", "delete"], "on": ["poddisruptionbudgets.policy"]},
	{"verbs": ["get", "create"], "on": ["serviceaccounts", "rolebindings.rbac.authorization.k8s.io"]},
	{"verbs": ["list", "delete"], "on": ["persistentvolumeclaims"]},
	{"verbs": ["get", "create", "delete"], "on": ["endpoints"], "before": "2.0.0", "if": _on("kubernetes_use_configmaps", false) == false, "optional": _unread},
	{"verbs": ["get", "create", "delete"], "on": ["endpoints"], "since": "2.0.0", "if": _on("kubernetes_use_configmaps", true) == false},
	{"verbs": ["get", "delete"], "on": ["configmaps"], "if": _on("kubernetes_use_configmaps", false), "optional": true},
	{"watch": ["postgresteams.acid.zalan.do"], "if": _on("enable_postgres_team_crd", false), "why": "enable_postgres_team_crd is on"},
	{"verbs": ["create"], "on": ["pods/exec"], "optional": true, "why": "it upgrades PostgreSQL inside the pods"},
	{"events": "", "why": "it records events"},
]

_object := told.value(["$POSTGRES_OPERATOR_CONFIGURATION_OBJECT"], "")

_config_map := regex.replace(told.value(["$CONFIG_MAP_NAME"], ""), `.*/`, "")

# An OperatorConfiguration has the ConfigMap's keys, some of them in sections.
_settings := object.union(configuration, told.at(configuration, ["kubernetes"], {})) if {
	configuration := told.objects.OperatorConfiguration[_object].configuration
} else := {} if {
	[_object, _config_map] == ["", ""]
} else := told.config_maps[_config_map] if {
	_object == ""
} else := {told.unknown: true}

_unread := told.unknown in object.keys(_settings)

_on(key, fallback) := told.at(_settings, [key], fallback) in {true, "true"}

_registers := _on("enable_crd_registration", true)

_namespace := [name |
	some name in [told.value(["$WATCHED_NAMESPACE"], ""), told.at(_settings, ["watched_namespace"], ""), told.pick(_unread, told.unknown, told.namespace)]
	name != ""
][0]

_watched := [_namespace | _namespace != "*"]

_definitions := "customresourcedefinitions.apiextensions.k8s.io"
