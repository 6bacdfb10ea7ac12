package lib.scopecheck.programs.flux_source_controller_test

import data.testing

_needs(args) := testing.needs({"image": "ghcr.io/fluxcd/source-controller:v1.9.1", "args": args, "env": [{"name": "RUNTIME_NAMESPACE", "value": "flux"}]})

test_its_namespace_counts_only_when_it_does_not_watch_all if {
	"list,patch,watch buckets.source.toolkit.fluxcd.io cluster-wide" in _needs([])
	"list,patch,watch buckets.source.toolkit.fluxcd.io in flux" in _needs(["--watch-all-namespaces=false"])
}

test_a_gate_caches_secrets if {
	_needs(["--feature-gates=CacheSecretsAndConfigMaps=true"]) - _needs([]) == {"optional list,watch secrets cluster-wide"}
}
