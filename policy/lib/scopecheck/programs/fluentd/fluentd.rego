package lib.scopecheck.programs.fluentd

import data.lib.scopecheck.told

# Fluentd itself never calls the API server; its metadata filter does, the same way from 2.0.0 to 3.7.1.
# The versions below are those of the images in fluent/fluentd-kubernetes-daemonset that bundle it.
program := {
	"name": "fluentd",
	"images": ["fluentd", "fluentd-kubernetes-daemonset"],
	"complete": true,
	"source": "https://github.com/fabric8io/fluent-plugin-kubernetes_metadata_filter",
	"read": ["1.11.0", "1.19.0"],
	"files": ["lib/fluent/plugin/filter_kubernetes_metadata.rb", "lib/fluent/plugin/kubernetes_metadata_watch_namespaces.rb"],
}

needs contains row if {
	some filter in _filters
	not _sets(filter, `client_cert|bearer_token_file`, `/`)
	some row in [
		{"watch": ["pods", "namespaces"], "in": [], "if": _watches(filter), "why": "the kubernetes_metadata filter stops Fluentd when it cannot watch them"},
		{"verbs": ["get"], "on": ["pods"], "in": told.pick(_watches(filter), [], [told.unknown]), "optional": true, "why": "the kubernetes_metadata filter adds each pod's metadata"},
		{"verbs": ["get"], "on": ["namespaces"], "optional": true, "if": _sets(filter, `skip_namespace_metadata`, `.*true`) == false, "why": "the kubernetes_metadata filter adds each namespace's metadata"},
	]
}

# The main file is often part of the image, and includes whatever is mounted beside it.
_filters contains filter if {
	some file in told.files
	endswith(file.path, ".conf")
	some filter in regex.find_n(`(?s)<filter[\s>].*?</filter>`, regex.replace(file.text, `(?m)^\s*#.*`, ""), -1)
	_sets(filter, `@type`, `kubernetes_metadata\b`)
}

_watches(filter) if not _sets(filter, `watch`, ``)

else := told.on([concat("", ["$", found[1]])], found[2] == "true") if {
	some found in regex.find_all_string_submatch_n(`(?m)^\s*watch\s+"#\{ENV\[.(\w+).\] \|\| '?(\w+)`, filter, 1)
} else := _sets(filter, `watch`, `"?(true|yes)`)

_sets(filter, key, value) := regex.match(sprintf(`(?m)^\s*(%s)[ \t]+%s`, [key, value]), filter)
