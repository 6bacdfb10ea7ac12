package lib.scopecheck.programs.keda_http_interceptor_test

import data.testing

test_follows_its_namespace if {
	testing.needs({
		"image": "ghcr.io/kedacore/http-add-on-interceptor:0.13.0",
		"env": [{"name": "KEDA_HTTP_WATCH_NAMESPACE", "value": "shop"}],
	}) == {
		"list,watch httpscaledobjects.http.keda.sh in shop",
		"list,watch endpointslices.discovery.k8s.io in shop",
		"optional list,watch services in shop",
	}
}
