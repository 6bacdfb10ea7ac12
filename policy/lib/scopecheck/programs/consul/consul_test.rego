package lib.scopecheck.programs.consul_test

import data.testing

_needs(address) := testing.needs({"image": "hashicorp/consul:1.21.0", "args": ["agent", "-retry-join", address]})

test_only_auto_join_asks if {
	_needs("consul-server:8301") == set()
	_needs("provider=k8s label_selector=app=consul") == {"optional list pods in any namespace"}
}
