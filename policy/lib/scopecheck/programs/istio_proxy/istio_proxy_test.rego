package lib.scopecheck.programs.istio_proxy_test

import data.testing

_needs(role) := testing.needs({"image": "docker.io/istio/proxyv2:1.30.3", "args": ["proxy", role]})

test_only_a_gateway_must_be_allowed_secrets if {
	_needs("sidecar") == set()
	_needs("router") == {"optional list secrets in demo"}
}
