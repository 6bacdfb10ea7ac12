package lib.scopecheck.programs.kubernetes_replicator_test

import data.testing

_base := testing.needs({"image": "quay.io/mittwald/kubernetes-replicator:v2.12.4"})

test_a_kind_can_be_left_out if {
	needs := testing.needs({"image": "quay.io/mittwald/kubernetes-replicator:v2.12.4", "args": ["-replicate-secrets=false"]})
	needs - _base == set()
	_base - needs == {
		"list,watch secrets cluster-wide",
		"optional create,delete,patch,update secrets cluster-wide",
	}
}

test_accounts_came_with_2_9 if {
	needs := testing.needs({"image": "quay.io/mittwald/kubernetes-replicator:v2.8.0"})
	needs - _base == set()
	_base - needs == {
		"list,watch serviceaccounts cluster-wide",
		"optional create,delete,patch,update serviceaccounts cluster-wide",
	}
}
