package lib.scopecheck.programs.cert_manager_controller_test

import data.testing

_base := testing.needs({"image": "quay.io/jetstack/cert-manager-controller:v1.17.0"})

test_a_certificate_is_stored_by_apply_from_1_7 if {
	testing.changes({"image": "quay.io/jetstack/cert-manager-controller:v1.6.3"}, {"image": "quay.io/jetstack/cert-manager-controller:v1.7.0"}) == {
		"+ patch secrets cluster-wide",
		"- update secrets cluster-wide",
	}
}

test_server_side_apply_patches_each_status if {
	changes := testing.changes({"image": "bitnami/cert-manager:1.17.0"}, {"args": ["--feature-gates=ServerSideApply=true"]})
	"+ patch certificaterequests.cert-manager.io/status cluster-wide" in changes
	"- update certificaterequests.cert-manager.io/status cluster-wide" in changes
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
		"optional create,delete,update httproutes.gateway.networking.k8s.io cluster-wide",
	}
	_base - needs == {
		"create leases.coordination.k8s.io in kube-system",
		"get,update leases.coordination.k8s.io named cert-manager-controller in kube-system",
	}
}

test_another_approver_may_take_its_place if {
	_base - testing.needs({"image": "quay.io/jetstack/cert-manager-controller:v1.17.0", "args": ["--controllers=-certificaterequests-approver"]}) == {"approve signers.cert-manager.io named * cluster-wide"}
}

test_a_namespace_drops_cluster_issuers if {
	args := ["--namespace=shop", "--controllers=issuers,clusterissuers", "--leader-elect=false"]
	testing.beyond({"image": "quay.io/jetstack/cert-manager-controller:v1.17.0", "args": args}, "shop") == set()
}

test_listener_sets_under_the_newer_key if {
	config := {"gatewayAPI": {"enabled": true, "enableListenerSet": true}, "featureGates": {"ListenerSets": true}}
	"list,watch listenersets.gateway.networking.k8s.io cluster-wide" in testing.needs({
		"image": "cert-manager-controller:v1.21.1",
		"args": ["--config=/c.yaml"],
		"files": [{"path": "/c.yaml", "text": "", "data": config}],
	})
}
