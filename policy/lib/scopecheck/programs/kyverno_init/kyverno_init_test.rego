package lib.scopecheck.programs.kyverno_init_test

import data.testing

_base := testing.needs({"image": "kyverno/kyvernopre:v1.19.0"})

test_moving_to_openreports if {
	needs := testing.needs({"image": "kyverno/kyvernopre:v1.19.0", "args": ["--openreportsEnabled=true"]})
	needs - _base == {
		"optional delete,list clusterpolicyreports.wgpolicyk8s.io cluster-wide",
		"optional delete,list policyreports.wgpolicyk8s.io cluster-wide",
	}
	_base - needs == set()
}
