package lib.scopecheck.programs.opentelemetry_target_allocator_test

import data.testing

_needs(config) := testing.needs({
	"image": "ghcr.io/open-telemetry/opentelemetry-operator/target-allocator:0.158.0",
	"files": [{"path": "/conf/targetallocator.yaml", "data": object.union({"collector_namespace": "ops"}, config)}],
})

test_discovers_but_does_not_scrape if {
	job := {"scheme": "https", "bearer_token_file": "/var/run/secrets/kubernetes.io/serviceaccount/token", "kubernetes_sd_configs": [{"role": "node"}]}
	_needs({"config": {"scrape_configs": [job]}}) == {"list,watch pods in ops", "list,watch nodes cluster-wide"}
}

test_monitors_in_the_allowed_namespaces if {
	_needs({"prometheus_cr": {"enabled": true, "allow_namespaces": ["shop"]}}) == {
		"list,watch pods in ops",
		"list,watch servicemonitors.monitoring.coreos.com in shop",
		"list,watch podmonitors.monitoring.coreos.com in shop",
		"optional list,watch probes.monitoring.coreos.com in shop",
		"optional list,watch scrapeconfigs.monitoring.coreos.com in shop",
		"optional list,watch pods in any namespace",
		"optional list,watch services in any namespace",
		"optional list,watch endpointslices.discovery.k8s.io in any namespace",
		"optional list,watch secrets in ops",
	}
}

test_secrets_in_the_listed_namespaces if {
	needs := _needs({"prometheus_cr": {"enabled": true, "secret_namespaces": ["shop"]}})
	{line | some line in needs; contains(line, "secrets")} == {"optional list,watch secrets in shop"}
}
