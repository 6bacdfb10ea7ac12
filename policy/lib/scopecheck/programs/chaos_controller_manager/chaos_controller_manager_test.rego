package lib.scopecheck.programs.chaos_controller_manager_test

import data.testing

_base := testing.needs({
	"image": "ghcr.io/chaos-mesh/chaos-mesh:v2.8.0",
	"env": [{"name": "NAMESPACE", "value": "demo"}, {"name": "CLUSTER_SCOPED", "value": "false"}, {"name": "TARGET_NAMESPACE", "value": "shop"}],
})

test_namespaced if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
		"get,update leases.coordination.k8s.io named chaos-mesh in demo",
		"list endpointslices.discovery.k8s.io in demo",
		"list,watch iochaos.chaos-mesh.org in shop",
		"list,watch networkchaos.chaos-mesh.org in shop",
		"list,watch podchaos.chaos-mesh.org in shop",
		"list,watch pods in shop",
		"list,watch remoteclusters.chaos-mesh.org cluster-wide",
		"list,watch schedules.chaos-mesh.org in shop",
		"list,watch workflownodes.chaos-mesh.org in shop",
		"list,watch workflows.chaos-mesh.org in shop",
		"optional create pods in shop",
		"optional create,patch events in shop",
		"optional delete pods in shop",
		"optional get pods/log in shop",
		"optional patch pods in shop",
	}
}

test_older_versions_use_endpoints_and_a_config_map_lock if {
	needs := testing.needs({
		"image": "ghcr.io/chaos-mesh/chaos-mesh:v2.1.0",
		"env": [{"name": "NAMESPACE", "value": "demo"}, {"name": "CLUSTER_SCOPED", "value": "false"}, {"name": "TARGET_NAMESPACE", "value": "shop"}],
	})
	needs - _base == {
		"create configmaps in demo",
		"get endpoints in demo",
		"get,update configmaps named chaos-mesh in demo",
	}
	_base - needs == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named chaos-mesh in demo",
		"list endpointslices.discovery.k8s.io in demo",
		"list,watch remoteclusters.chaos-mesh.org cluster-wide",
	}
}
