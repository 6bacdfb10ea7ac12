package lib.scopecheck.programs.chaos_dashboard_test

import data.testing

test_watches_everywhere_unless_told if {
	testing.needs({"image": "chaos-mesh/chaos-dashboard:v2.8.0", "env": [{"name": "TARGET_NAMESPACE", "value": "shop"}]}) == {
		"list,watch events cluster-wide",
		"list,watch iochaos.chaos-mesh.org cluster-wide",
		"list,watch networkchaos.chaos-mesh.org cluster-wide",
		"list,watch podchaos.chaos-mesh.org cluster-wide",
		"list,watch schedules.chaos-mesh.org cluster-wide",
		"list,watch workflows.chaos-mesh.org cluster-wide",
	}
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
