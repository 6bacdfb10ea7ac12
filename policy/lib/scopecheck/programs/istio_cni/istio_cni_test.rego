package lib.scopecheck.programs.istio_cni_test

import data.testing

_needs(names) := testing.needs({"image": "docker.io/istio/install-cni:1.30.3", "env": [{"name": name, "value": "true"} | some name in names]})

test_only_the_first_remedy_counts if {
	_needs(["REPAIR_DELETE_PODS", "REPAIR_LABEL_PODS"]) - _needs([]) == {"delete pods cluster-wide"}
	_needs(["REPAIR_REPAIR_PODS", "REPAIR_DELETE_PODS"]) == _needs([])
}
