package lib.scopecheck.programs.metrics_server_test

import data.testing

_needs(version, args) := testing.needs({"image": concat("", ["registry.k8s.io/metrics-server/metrics-server:v", version]), "args": args})

_always := {
	"list,watch nodes cluster-wide",
	"list,watch pods cluster-wide",
	"create tokenreviews.authentication.k8s.io cluster-wide",
	"create subjectaccessreviews.authorization.k8s.io cluster-wide",
}

_lookup := "get configmaps named extension-apiserver-authentication in kube-system"

test_the_kubelets_endpoint_changed if {
	_needs("0.5.2", []) == _always | {_lookup, "get nodes/stats cluster-wide"}
	_needs("0.6.0", []) == _always | {_lookup, "get nodes/metrics cluster-wide"}
}

test_flags_that_spare_a_request if {
	_needs("0.9.0", ["--authentication-skip-lookup", "--deprecated-kubelet-completely-insecure"]) == _always
}
