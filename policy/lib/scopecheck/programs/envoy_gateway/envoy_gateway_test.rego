package lib.scopecheck.programs.envoy_gateway_test

import data.testing

test_watches_the_namespaces_in_its_configuration if {
	"list,watch httproutes.gateway.networking.k8s.io in shop" in testing.needs({
		"image": "docker.io/envoyproxy/gateway:v1.9.0",
		"args": ["server", "--config-path=/gateway.yaml"],
		"files": [{"path": "/gateway.yaml", "text": "", "data": {"provider": {"kubernetes": {"watch": {"type": "Namespaces", "namespaces": ["shop"]}}}}}],
	})
}
