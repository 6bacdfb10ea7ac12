package lib.scopecheck.programs.tekton_controller_test

import data.testing

test_without_an_election if {
	testing.changes({"image": "ghcr.io/tektoncd/pipeline/controller-10a3e32792f33651396d02b6855a6e36:v1.15.0"}, {"args": ["-disable-ha"]}) == {
		"- create leases.coordination.k8s.io in demo",
		"- get,update leases.coordination.k8s.io named * in demo",
	}
}
