package lib.scopecheck.programs.k8s_sidecar_test

import data.testing

_needs(version, env) := testing.needs({
	"image": concat(":", ["quay.io/kiwigrid/k8s-sidecar", version]),
	"env": [{"name": name, "value": value} | some name, value in env],
})

test_defaults if {
	_needs("1.13.0", {}) == {"watch configmaps in demo"}
	_needs("2.10.1", {}) == {"list configmaps in demo", "watch configmaps in demo"}
}

test_lists_both_kinds_everywhere if {
	_needs("2.10.1", {"METHOD": "LIST", "RESOURCE": "both", "NAMESPACE": "ALL"}) == {"list configmaps cluster-wide", "list secrets cluster-wide"}
}

test_named_objects if {
	_needs("2.10.1", {"RESOURCE": "both", "NAMESPACE": "a,b", "RESOURCE_NAME": "secret/one,a/configmap/two"}) == {
		"get secrets named one in a",
		"get secrets named one in b",
		"get configmaps named two in a",
		"list configmaps in b",
	}
}

test_names_are_ignored_across_namespaces if {
	_needs("2.10.1", {"NAMESPACE": "ALL", "RESOURCE_NAME": "one"}) == {"list configmaps cluster-wide", "watch configmaps cluster-wide"}
}
