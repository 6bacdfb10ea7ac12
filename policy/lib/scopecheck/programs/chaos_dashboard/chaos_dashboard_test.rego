package lib.scopecheck.programs.chaos_dashboard_test

import data.testing

test_a_target_alone_narrows_nothing if {
	testing.changes({"image": "chaos-mesh/chaos-dashboard:v2.8.0"}, {"env": testing.env({"TARGET_NAMESPACE": "shop"})}) == set()
}

test_namespaced if {
	testing.needs({
		"image": "chaos-mesh/chaos-dashboard:v1.1.0",
		"env": [{"name": "CLUSTER_SCOPED", "value": "false"}, {"name": "TARGET_NAMESPACE", "value": "shop"}],
	}) == {
		"list,watch iochaos.chaos-mesh.org in shop",
		"list,watch networkchaos.chaos-mesh.org in shop",
		"list,watch podchaos.chaos-mesh.org in shop",
	}
}
