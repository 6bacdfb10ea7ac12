package lib.scopecheck.programs.keda_http_operator_test

import data.testing

_needs(version) := testing.needs({
	"image": concat(":", ["ghcr.io/kedacore/http-add-on-operator", version]),
	"env": [{"name": "KEDA_HTTP_OPERATOR_WATCH_NAMESPACE", "value": "shop"}],
})

test_version_0_14_has_routes if "list,watch interceptorroutes.http.keda.sh in shop" in (_needs("0.14.0") - _needs("0.13.0"))
