package lib.scopecheck.programs.vector

import data.lib.scopecheck.told

program := {
	"name": "vector",
	"images": ["timberio/vector", "vectordotdev/vector"],
	"complete": true,
	"source": "https://github.com/vectordotdev/vector",
	"read": ["0.11.0", "0.16.0", "0.21.0", "0.23.0", "0.50.0", "0.57.0"],
	"files": ["src/cli.rs", "src/sources/kubernetes_logs/k8s_paths_provider.rs", "src/sources/kubernetes_logs/mod.rs"],
}

needs contains row if {
	some source in _sources
	source.type == "kubernetes_logs"
	not source.kube_config_file
	some row in [
		{"verbs": ["watch"], "on": ["pods"], "in": [], "why": "the kubernetes_logs source finds the log files through them"},
		{"verbs": ["watch"], "on": ["namespaces"], "since": "0.16.0", "before": "0.21.0", "why": "the kubernetes_logs source adds the namespace's labels"},
		{"verbs": ["list"], "on": ["pods"], "in": [], "since": "0.21.0", "why": "the kubernetes_logs source finds the log files through them"},
		{"watch": ["namespaces"], "since": "0.21.0", "if": told.at(source, ["insert_namespace_fields"], true), "why": "the kubernetes_logs source skips a pod whose namespace it has not seen"},
		{"watch": ["nodes"], "since": "0.23.0", "optional": true, "why": "the kubernetes_logs source adds the node's labels"},
	]
}

needs contains {"watch": []} if count(_files) > 0

needs contains {"unchecked": "its configuration is not among the mounted files"} if count(_files) == 0

needs contains {"unchecked": sprintf("its configuration, %s, does not parse", [file.path])} if {
	some file in _files
	not file.data
}

_sources contains source if {
	some file in _files
	some source in file.data.sources
}

# In a configuration folder, each file under sources/ is one source.
_sources contains file.data if {
	some folder in _folders
	some file in told.files_under(concat("/", [trim_right(folder, "/"), "sources"]))
}

_files contains file if {
	some file in told.files
	some pattern in _patterns
	glob.match(pattern, ["/"], file.path)
}

_folders := told.values(["--config-dir", "-C", "$VECTOR_CONFIG_DIR"], [])

default _patterns := {"/etc/vector/vector.{yaml,toml}"}

_patterns := _given if count(_given) > 0

_given contains concat("/", [trim_right(folder, "/"), "{*,sources/*}.{yaml,yml,toml,json}"]) if some folder in _folders

_given contains pattern if {
	some keys in [
		["--config", "-c", "$VECTOR_CONFIG"],
		["--config-yaml", "$VECTOR_CONFIG_YAML"],
		["--config-toml", "$VECTOR_CONFIG_TOML"],
		["--config-json", "$VECTOR_CONFIG_JSON"],
	]
	some pattern in told.values(keys, [])
}
