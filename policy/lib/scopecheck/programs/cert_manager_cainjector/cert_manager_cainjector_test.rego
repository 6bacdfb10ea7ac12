package lib.scopecheck.programs.cert_manager_cainjector_test

import data.testing

_base := testing.needs({"image": "quay.io/jetstack/cert-manager-cainjector:v1.17.0", "args": ["--leader-election-namespace=demo"]})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"get customresourcedefinitions.apiextensions.k8s.io named certificates.cert-manager.io cluster-wide",
		"optional get secrets named * cluster-wide",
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
		"get customresourcedefinitions.apiextensions.k8s.io named certificates.cert-manager.io cluster-wide",
		"list,watch apiservices.apiregistration.k8s.io cluster-wide",
		"list,watch certificates.cert-manager.io cluster-wide",
		"optional update apiservices.apiregistration.k8s.io named * cluster-wide",
	}
}

test_server_side_apply_patches if {
	old := {"image": "cert-manager-cainjector:v1.20.0"}
	changes := testing.changes(old, {"image": "cert-manager-cainjector:v1.21.0"})
	"+ optional patch apiservices.apiregistration.k8s.io named * cluster-wide" in changes
	"- optional update apiservices.apiregistration.k8s.io named * cluster-wide" in changes
	testing.changes(old, {"args": ["--feature-gates=ServerSideApply=true"]}) == changes
}

test_the_lock_moved_to_kube_system if {
	"create leases.coordination.k8s.io in demo" in testing.needs({"image": "cert-manager-cainjector:v1.5.0"})
	"create leases.coordination.k8s.io in kube-system" in testing.needs({"image": "cert-manager-cainjector:v1.6.0"})
}

test_a_ca_for_metrics if {
	container := {"image": "cert-manager-cainjector:v1.17.0"}
	args := ["--metrics-dynamic-serving-ca-secret-name=ca", "--metrics-dynamic-serving-ca-secret-namespace=shop"]
	testing.changes(container, {"args": args}) == {"+ create secrets in shop", "+ list,update,watch secrets named ca in shop"}
	testing.changes(container, {"args": array.concat(args, ["--metrics-tls-cert-file=/tls.crt"])}) == set()
}
