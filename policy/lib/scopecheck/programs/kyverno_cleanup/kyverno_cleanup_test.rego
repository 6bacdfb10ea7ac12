package lib.scopecheck.programs.kyverno_cleanup_test

import data.testing

_base := testing.needs({"image": "kyverno/cleanup-controller:v1.13.0"})

test_certificates_from_elsewhere if {
	needs := testing.needs({"image": "kyverno/cleanup-controller:v1.13.0", "args": ["--disableCertManagerController"]})
	needs - _base == set()
	_base - needs == {
		"optional create secrets in kyverno",
		"optional get,update secrets named * in kyverno",
	}
}

test_it_follows_its_deployment_since_1_13 if {
	needs := testing.needs({"image": "kyverno/cleanup-controller:v1.12.6"})
	needs - _base == set()
	_base - needs == {"list,watch deployments.apps named kyverno in kyverno"}
}
