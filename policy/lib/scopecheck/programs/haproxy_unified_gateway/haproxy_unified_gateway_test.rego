package lib.scopecheck.programs.haproxy_unified_gateway_test

import data.testing

test_a_job_only_installs_definitions if {
	testing.needs({"image": "haproxytech/haproxy-unified-gateway:1.0.6", "args": ["--job-gwapi=1.3.0"]}) == {"create,get,update customresourcedefinitions.apiextensions.k8s.io cluster-wide"}
}
