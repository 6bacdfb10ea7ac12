package lib.scopecheck.programs.trust_manager_test

import data.testing

_base := testing.needs({"image": "quay.io/jetstack/trust-manager:v0.24.0", "args": ["--target-namespaces=shop"]})

test_secret_targets if {
	needs := testing.needs({
		"image": "quay.io/jetstack/trust-manager:v0.24.0",
		"args": ["--target-namespaces=shop", "--secret-targets-enabled=true"],
	})
	needs - _base == {"list,watch secrets in shop"}
	_base - needs == set()
}

test_core_events_before_0_21 if {
	needs := testing.needs({"image": "quay.io/jetstack/trust-manager:v0.20.3", "args": ["--target-namespaces=shop"]})
	needs - _base == {"optional create,patch events cluster-wide"}
	_base - needs == {
		"optional create events in demo",
		"optional create,patch events.events.k8s.io cluster-wide",
	}
}
