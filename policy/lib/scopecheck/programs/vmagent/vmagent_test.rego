package lib.scopecheck.programs.vmagent_test

import data.testing

_needs(finder, container) := testing.needs(object.union(
	{
		"image": "victoriametrics/vmagent:v1.150.0",
		"files": [{"path": "/config/scrape.yml", "data": {"scrape_configs": [{"kubernetes_sd_configs": [finder]}]}}],
	},
	container,
))

_scraping := "-promscrape.config=/config/scrape.yml"

test_scrapes_nothing_without_its_flag if {
	_needs({"role": "pod"}, {"image": "victoriametrics/victoria-metrics:v1.150.0"}) == set()
}

test_names_win_over_its_own_namespace if {
	_needs({"role": "endpointslices", "namespaces": {"names": ["shop"], "own_namespace": true}}, {"args": [_scraping]}) == {
		"list,watch endpointslices.discovery.k8s.io in shop",
		"list,watch services in shop",
		"list,watch pods in shop",
	}
}

test_a_job_overrides_the_flag_that_attaches_nodes if {
	container := {"args": [_scraping, "-promscrape.kubernetes.attachNodeMetadataAll"]}
	_needs({"role": "pod"}, container) == {"list,watch pods cluster-wide", "list,watch nodes cluster-wide"}
	_needs({"role": "pod", "attach_metadata": {"node": false}}, container) == {"list,watch pods cluster-wide"}
}

test_flags_from_the_environment if {
	_needs({"role": "node"}, {
		"args": ["-envflag.enable", "-envflag.prefix=VM_"],
		"env": [{"name": "VM_promscrape_config", "value": "/config/scrape.yml"}],
	}) == {"list,watch nodes cluster-wide"}
}

test_includes_bare_lists_of_jobs if {
	_needs({}, {"args": [_scraping], "files": [
		{"path": "/config/scrape.yml", "data": {"scrape_config_files": ["/extra/*.yml"]}},
		{"path": "/extra/a.yml", "data": [{"kubernetes_sd_configs": [{"role": "service"}]}]},
	]}) == {"list,watch services cluster-wide"}
}
