package lib.scopecheck.programs.fluent_bit

import data.lib.scopecheck.told

program := {
	"name": "fluent-bit",
	"images": ["fluent-bit"],
	"complete": true,
	"source": "https://github.com/fluent/fluent-bit",
	"read": ["1.4.0", "1.7.2", "1.9.0", "2.1.5", "2.2.0", "3.0.2", "3.1.0", "4.1.0", "5.1.1"],
	"files": ["plugins/filter_kubernetes/kube_meta.c", "plugins/filter_kubernetes/kubernetes.c", "plugins/in_kubernetes_events/kubernetes_events.c"],
}

needs contains row if {
	some filter in _using("filter", "kubernetes")
	not _on(filter, "dummy_meta")
	not _on(filter, "use_tag_for_meta")
	some row in [
		{"verbs": ["get"], "on": ["pods"], "in": _logged, "optional": "kube_meta_preload_cache_dir" in object.keys(filter), "if": _pods_from(filter) == "api", "why": "the kubernetes filter adds each pod's metadata"},
		{"verbs": ["get"], "on": ["nodes/proxy"], "or": ["nodes/pods"], "if": _pods_from(filter) == "kubelet", "why": "Use_Kubelet reads each pod's metadata from the kubelet"},
		{"verbs": ["get"], "on": ["namespaces"], "since": "3.0.0", "optional": true, "if": true in {_on(filter, "namespace_labels"), _on(filter, "namespace_annotations")}, "why": "the kubernetes filter adds each namespace's metadata"},
	]
}

needs contains object.union(row, {"on": ["events"], "in": [object.get(source, "kube_namespace", "")], "why": "the kubernetes_events input collects them"}) if {
	some source in _using("input", "kubernetes_events")
	some row in [{"verbs": ["list"]}, {"verbs": ["watch"], "since": "3.1.0", "optional": true}]
}

needs contains {"watch": []} if told.config(_main) != {}

needs contains {"unchecked": sprintf("its configuration, %s, is not mounted or does not parse", [_main])} if told.config(_main) == {}

needs contains {"unchecked": sprintf("its configuration includes %s, which is not among the mounted files", [path])} if some path in told.config(_main).missing

# The settings of each use of a plugin that acts as the pod's own account.
_using(kind, name) := {plugin.settings |
	some plugin in _plugins
	plugin.kind == kind
	lower(plugin.settings.name) == name
	not plugin.settings.kube_token_command
	object.get(plugin.settings, "kube_token_file", _token) == _token
}

_token := "/var/run/secrets/kubernetes.io/serviceaccount/token"

_pods_from(filter) := "nowhere" if {
	_on(filter, "namespace_metadata_only")
} else := told.unknown if {
	filter.use_kubelet == told.unknown
} else := told.pick(_on(filter, "use_kubelet"), "kubelet", "api")

# Only a tail of every container's log is known to meet pods of every namespace.
_logged := [] if {
	some source in _using("input", "tail")
	regex.match(`/var/log/(containers/\*(\.log)?(\s|,|$)|pods/\*/)`, source.path)
} else := [told.unknown]

_on(settings, key) := lower(object.get(settings, key, "")) in {"on", "true", "yes"}
