package lib.scopecheck.programs.kyverno_admission_test

import data.testing

_base := testing.needs({"image": "reg.kyverno.io/kyverno/kyverno:v1.16.0"})

test_without_the_cache_of_config_maps if {
	needs := testing.needs({"image": "reg.kyverno.io/kyverno/kyverno:v1.16.0", "args": ["--enableConfigMapCaching=false"]})
	needs - _base == set()
	_base - needs == {"list,watch configmaps cluster-wide"}
}

test_namespaced_policies_came_with_1_16 if {
	needs := testing.needs({"image": "reg.kyverno.io/kyverno/kyverno:v1.15.2"})
	needs - _base == set()
	_base - needs == {
		"list,watch namespacedimagevalidatingpolicies.policies.kyverno.io cluster-wide",
		"list,watch namespacedvalidatingpolicies.policies.kyverno.io cluster-wide",
	}
}
