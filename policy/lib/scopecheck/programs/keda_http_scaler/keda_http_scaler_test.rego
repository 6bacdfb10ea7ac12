package lib.scopecheck.programs.keda_http_scaler_test

import data.testing

test_only_watches if {
	testing.needs({"image": "ghcr.io/kedacore/http-add-on-scaler:0.13.0"}) == {
		"list,watch endpointslices.discovery.k8s.io cluster-wide",
		"optional list,watch httpscaledobjects.http.keda.sh cluster-wide",
	}
}
