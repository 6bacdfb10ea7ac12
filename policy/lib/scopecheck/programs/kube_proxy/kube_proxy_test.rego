package lib.scopecheck.programs.kube_proxy_test

import data.testing

_needs(version) := testing.needs({"image": concat(":v", ["registry.k8s.io/kube-proxy", version])})

test_an_older_release_only_warns if {
	"list,watch services cluster-wide" in _needs("1.34.3")
	"optional list,watch services cluster-wide" in _needs("1.30.0")
}
