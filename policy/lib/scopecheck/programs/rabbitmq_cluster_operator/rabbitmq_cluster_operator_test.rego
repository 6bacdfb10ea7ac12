package lib.scopecheck.programs.rabbitmq_cluster_operator_test

import data.testing

test_slices_take_the_place_of_endpoints if {
	testing.changes(
		{"image": "rabbitmqoperator/cluster-operator:2.17.2", "env": testing.env({"OPERATOR_SCOPE_NAMESPACE": "shop"})},
		{"image": "bitnami/rabbitmq-cluster-operator:2.18.0-debian-12-r0"},
	) == {"- list,watch endpoints in shop", "+ list,watch endpointslices.discovery.k8s.io in shop"}
}
