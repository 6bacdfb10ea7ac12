package lib.scopecheck.programs.kube_vip_test

import data.testing

test_serves_the_namespace_that_it_is_told if {
	"get,watch services in shop" in testing.needs({
		"image": "ghcr.io/kube-vip/kube-vip:v1.2.3",
		"env": [{"name": "svc_enable", "value": "true"}, {"name": "svc_namespace", "value": "shop"}],
	})
}
