package lib.scopecheck.programs.cert_manager_controller_test

import data.testing

_base := testing.needs({"image": "quay.io/jetstack/cert-manager-controller:v1.17.0"})

test_defaults if {
	_base == {
		"create certificaterequests.cert-manager.io cluster-wide",
		"create leases.coordination.k8s.io in kube-system",
		"create secrets cluster-wide",
		"get,update leases.coordination.k8s.io named cert-manager-controller in kube-system",
		"list,watch certificaterequests.cert-manager.io cluster-wide",
		"list,watch certificates.cert-manager.io cluster-wide",
		"list,watch challenges.acme.cert-manager.io cluster-wide",
		"list,watch clusterissuers.cert-manager.io cluster-wide",
		"list,watch ingresses.networking.k8s.io cluster-wide",
		"list,watch issuers.cert-manager.io cluster-wide",
		"list,watch orders.acme.cert-manager.io cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch secrets cluster-wide",
		"list,watch services cluster-wide",
		"optional create,patch events cluster-wide",
		"update certificates.cert-manager.io/status cluster-wide",
	}
}

test_flags_win_over_the_config_file if {
	needs := testing.needs({
		"image": "quay.io/jetstack/cert-manager-controller:v1.17.0",
		"args": ["--config=/c.yaml", "--leader-election-namespace=demo"],
		"files": [{"path": "/c.yaml", "text": "", "data": {"enableGatewayAPI": true, "leaderElectionConfig": {"namespace": "other"}}}],
	})
	needs - _base == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named cert-manager-controller in demo",
		"list,watch gateways.gateway.networking.k8s.io cluster-wide",
		"list,watch httproutes.gateway.networking.k8s.io cluster-wide",
	}
	_base - needs == {
		"create leases.coordination.k8s.io in kube-system",
		"get,update leases.coordination.k8s.io named cert-manager-controller in kube-system",
	}
}

test_controllers_taken_away if {
	needs := testing.needs({"image": "quay.io/jetstack/cert-manager-controller:v1.17.0", "args": ["--controllers=*,-orders,-challenges"]})
	needs - _base == set()
	_base - needs == {
		"list,watch challenges.acme.cert-manager.io cluster-wide",
		"list,watch orders.acme.cert-manager.io cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch services cluster-wide",
	}
}

test_a_namespace_drops_cluster_issuers if {
	testing.needs({
		"image": "quay.io/jetstack/cert-manager-controller:v1.17.0",
		"args": ["--namespace=shop", "--controllers=issuers,clusterissuers", "--leader-elect=false"],
	}) == {
		"list,watch issuers.cert-manager.io in shop",
		"optional create,patch events in shop",
	}
}
