package lib.scopecheck.programs.beats

import data.lib.scopecheck.told

program := {
	"name": "beats",
	"images": ["beats/filebeat", "beats/filebeat-oss", "beats/metricbeat", "beats/metricbeat-oss", "elastic/filebeat", "elastic/metricbeat"],
	"rebuilds": ["filebeat", "metricbeat"],
	"complete": true,
	"source": "https://github.com/elastic/beats",
	"read": [],
	"files": ["libbeat/autodiscover/providers/kubernetes", "libbeat/processors/add_kubernetes_metadata"],
}

needs contains {"watch": []} if count(_configs) > 0

needs contains {"unchecked": "its configuration is not among the mounted files"} if count(_configs) == 0

needs contains {"unchecked": "what its kubernetes module reads is not in the catalogue"} if {
	some [_, part] in _parts
	part.module == "kubernetes"
}

needs contains row if {
	some [path, processor] in _parts
	path[count(path) - 1] == "add_kubernetes_metadata"
	some row in _watching(processor, "pods")
}

needs contains row if {
	some provider in _providers
	not provider.unique
	some row in _watching(provider, concat("", [object.get(provider, "resource", "pod"), "s"]))
}

needs contains {"lock": "leases", "name": object.get(provider, "leader_lease", told.unknown)} if {
	some provider in _providers
	provider.unique
}

_watching(settings, resource) := [
	{"watch": [resource], "in": [name | name := told.at(settings, ["namespace"], ""); name != ""], "why": "it finds and names what runs in the cluster"},
	{"watch": ["namespaces", "nodes"], "if": resource == "pods", "optional": true, "why": "it adds the labels of each pod's namespace and node"},
] if {
	told.at(settings, ["kube_config"], "") == ""
}

_providers := [part |
	some [path, part] in _parts
	part.type == "kubernetes"
	endswith(path[count(path) - 2], "providers")
]

# Its keys may be nested or joined with dots, so the parts are found by their last key.
_parts := [node | some config in _configs; walk(config, node)]

_configs := [file.data | some file in told.files; regex.match(`/(file|metric)beat\.yml$`, file.path)] if {
	not told.has(["-c"])
} else := [file.data | some file in told.files; some path in told.values(["-c"], []); endswith(file.path, path)]
