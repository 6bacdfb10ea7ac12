package lib.scopecheck.programs.cert_manager_cainjector_test

import data.testing

_base := testing.needs({"image": "quay.io/jetstack/cert-manager-cainjector:v1.17.0", "args": ["--leader-election-namespace=demo"]})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named cert-manager-cainjector-leader-election in demo",
		"list,watch apiservices.apiregistration.k8s.io cluster-wide",
		"list,watch certificates.cert-manager.io cluster-wide",
		"list,watch customresourcedefinitions.apiextensions.k8s.io cluster-wide",
		"list,watch mutatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"list,watch secrets cluster-wide",
		"list,watch validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide",
		"optional update apiservices.apiregistration.k8s.io named * cluster-wide",
		"optional update customresourcedefinitions.apiextensions.k8s.io named * cluster-wide",
		"optional update mutatingwebhookconfigurations.admissionregistration.k8s.io named * cluster-wide",
		"optional update validatingwebhookconfigurations.admissionregistration.k8s.io named * cluster-wide",
	}
}

test_kinds_turned_off if {
	needs := testing.needs({
		"image": "quay.io/jetstack/cert-manager-cainjector:v1.17.0",
		"args": ["--leader-election-namespace=demo", "--enable-apiservices-injectable=false", "--enable-certificates-data-source=false"],
	})
	needs - _base == set()
	_base - needs == {
		"list,watch apiservices.apiregistration.k8s.io cluster-wide",
		"list,watch certificates.cert-manager.io cluster-wide",
		"optional update apiservices.apiregistration.k8s.io named * cluster-wide",
	}
}
