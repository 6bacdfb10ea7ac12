package lib.scopecheck.programs.flux_image_reflector_controller_test

import data.testing

_needs(args) := testing.needs({"image": "ghcr.io/fluxcd/image-reflector-controller:v1.2.0", "args": args})

test_a_gate_caches_secrets if {
	_needs(["--feature-gates=CacheSecretsAndConfigMaps=true"]) - _needs([]) == {"optional list,watch secrets cluster-wide"}
}
