package lib.scopecheck.programs.kyverno_background_test

import data.testing

_base := testing.needs({"image": "kyverno/background-controller:v1.12.0"})

test_the_check_of_definitions_came_with_1_12 if {
	needs := testing.needs({"image": "kyverno/background-controller:v1.11.4"})
	needs - _base == set()
	_base - needs == {"get customresourcedefinitions.apiextensions.k8s.io named updaterequests.kyverno.io cluster-wide"}
}

test_exceptions if {
	needs := testing.needs({"image": "kyverno/background-controller:v1.12.0", "args": ["--enablePolicyException=true"]})
	needs - _base == {"optional list,watch policyexceptions.kyverno.io cluster-wide"}
	_base - needs == set()
}
