package lib.scopecheck.programs.vpa_recommender_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":", ["registry.k8s.io/autoscaling/vpa-recommender", version]), "args": args})

test_version_1_writes_the_status if {
	_needs("1.0.0", []) - _needs("0.14.0", []) == {"patch verticalpodautoscalers.autoscaling.k8s.io/status cluster-wide"}
}

test_its_lock_lies_in_kube_system_by_default if {
	_needs("1.7.1", ["--leader-elect"]) - _needs("1.7.1", []) == {
		"get,update leases.coordination.k8s.io named vpa-recommender-lease in kube-system",
		"create leases.coordination.k8s.io in kube-system",
	}
}
