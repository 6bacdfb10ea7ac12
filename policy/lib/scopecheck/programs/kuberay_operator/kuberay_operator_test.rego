package lib.scopecheck.programs.kuberay_operator_test

import data.testing

_operator := {"image": "quay.io/kuberay/operator:v1.7.0", "args": ["--watch-namespace", "shop"]}

test_the_proxy if {
	testing.changes(_operator, {"args": ["--watch-namespace", "shop", "--use-kubernetes-proxy"]}) == {
		"+ create,get,update services/proxy in shop",
		"+ get pods/proxy in shop",
	}
}

test_a_file_silences_the_flags if {
	testing.changes(_operator, {
		"args": ["--config=/c.yaml", "--watch-namespace=other", "--enable-leader-election=false"],
		"files": [{"path": "/c.yaml", "data": {"watchNamespace": "shop"}}],
	}) == set()
}
