package lib.scopecheck.programs.gatekeeper_crds_test

import data.testing

test_applies_definitions if {
	testing.needs({"image": "openpolicyagent/gatekeeper-crds:v3.23.0", "args": ["apply", "-f", "crds/"]}) == {"create,get,patch customresourcedefinitions.apiextensions.k8s.io named * cluster-wide"}
}

test_labels_the_namespaces_that_it_names if {
	testing.needs({
		"image": "openpolicyagent/gatekeeper-crds:v3.23.0",
		"args": ["label", "ns", "shop", "a=b", "--overwrite"],
	}) == {"get,patch namespaces named shop cluster-wide"}
}
