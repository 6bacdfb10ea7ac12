package lib.scopecheck.programs.keda_metrics_server_test

import data.testing

_base := testing.needs({"image": "kedacore/keda-metrics-apiserver:2.17.0"})

test_only_delegates if {
	_base == {
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
		"create tokenreviews.authentication.k8s.io cluster-wide",
		"get configmaps named extension-apiserver-authentication in kube-system",
	}
}

test_older_versions_read_scaled_objects if {
	needs := testing.needs({"image": "kedacore/keda-metrics-apiserver:2.9.0", "env": [{"name": "WATCH_NAMESPACE", "value": "shop"}]})
	needs - _base == {
		"list,watch scaledobjects.keda.sh in shop",
		"list,watch secrets in demo",
	}
	_base - needs == set()
}
