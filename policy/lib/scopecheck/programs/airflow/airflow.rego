package lib.scopecheck.programs.airflow

import data.lib.scopecheck.told

program := {
	"name": "airflow",
	"images": ["apache/airflow"],
	"commands": ["", "airflow", "entrypoint"],
	"complete": true,
	"source": "https://github.com/apache/airflow",
	"read": [],
	"files": ["providers/cncf/kubernetes/src/airflow/providers/cncf/kubernetes/executors", "providers/cncf/kubernetes/src/airflow/providers/cncf/kubernetes/kube_config.py"],
}

# Left out: what the tasks of its users' DAGs ask.
needs := array.flatten([
	[object.union(row, {"in": _namespaces}) | contains(_executor, "KubernetesExecutor"); some word in _words; some row in _executing[word]],
	[{"unchecked": "its executor is not in the input"} | _executor == told.unknown; some word in _words; _executing[word]],
	[{"watch": []} | some word in _words; word in _components],
])

# The image's entry point hands "bash -c LINE" on to a shell.
_words := regex.split(`\s+`, concat(" ", told.words))

_components := {"scheduler", "webserver", "api-server", "celery", "triggerer", "dag-processor", "db", "users", "kerberos", "sync-perm"}

_executing := {
	"scheduler": [
		{"verbs": ["list", "watch", "create", "delete"], "on": ["pods"], "why": "it runs each task in a pod"},
		{"verbs": ["patch"], "on": ["pods"], "optional": true, "why": "it adopts and marks the pods of tasks"},
	],
	"webserver": _logs,
	"api-server": _logs,
}

_logs := [
	{"verbs": ["list"], "on": ["pods"], "optional": true, "why": "it shows the log of a running task"},
	{"verbs": ["get"], "on": ["pods/log"], "optional": true, "why": "it shows the log of a running task"},
]

_executor := _option(["core"], "executor", told.unknown)

_namespaces := regex.find_n(`[^,\s]+`, _kubernetes("multi_namespace_mode_namespace_list", ""), -1) if {
	lower(_kubernetes("multi_namespace_mode", "")) == "true"
} else := [_kubernetes("namespace", "default")]

_kubernetes(key, fallback) := _option(["kubernetes_executor", "kubernetes"], key, fallback)

_option(sections, key, fallback) := told.value(
	[upper(concat("__", ["$airflow", section, key])) | some section in sections],
	array.concat(_in_file(sections, key), [fallback])[0],
)

_in_file(sections, key) := [trim_space(found[1]) |
	some file in told.files
	endswith(file.path, "/airflow.cfg")
	some section in sections
	some found in regex.find_all_string_submatch_n(sprintf(`(?m)^\[%s\].*\n(?:(?:[^\[\n].*)?\n)*?%s *=(.*)`, [section, key]), file.text, 1)
]
