package lib.scopecheck.programs.vmagent

import data.lib.scopecheck.discovery
import data.lib.scopecheck.told

# The single-node server, vmsingle, embeds the same scraper.
program := {
	"name": "vmagent",
	"images": ["victoriametrics/vmagent", "victoriametrics/victoria-metrics"],
	"complete": true,
	"source": "https://github.com/VictoriaMetrics/VictoriaMetrics",
	"read": ["1.56.0", "1.100.0", "1.150.0"],
	"files": ["lib/promscrape/config.go", "lib/promscrape/discovery/kubernetes/api.go", "lib/promscrape/discovery/kubernetes/api_watcher.go"],
}

needs contains told.pick(_path == "", {"watch": []}, discovery.reading(_path))

needs contains row if {
	some job in discovery.jobs(_path)
	finders := [_as_prometheus(finder) | some finder in job.kubernetes_sd_configs]
	some row in discovery.job_needs(object.union(job, {"kubernetes_sd_configs": finders}))
}

_path := told.value(_keys("promscrape.config"), "")

# The flags supply attach_metadata where a job has none, and own_namespace counts only without names.
_as_prometheus(finder) := object.union_n([
	finder,
	{"attach_metadata": told.at(finder, ["attach_metadata"], _attached_to_all)},
	told.pick(told.at(finder, ["namespaces", "names"], []) == [], {}, {"namespaces": {"own_namespace": false}}),
])

_attached_to_all := {
	"node": told.on(_keys("promscrape.kubernetes.attachNodeMetadataAll"), false),
	"namespace": told.on(_keys("promscrape.kubernetes.attachNamespaceMetadataAll"), false),
}

# With -envflag.enable, a flag can also be set by a variable.
_keys(flag) := array.concat([concat("", ["--", flag])], [variable |
	told.on(["--envflag.enable"], false)
	variable := concat("", ["$", told.value(["--envflag.prefix"], ""), replace(flag, ".", "_")])
])
