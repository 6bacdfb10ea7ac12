package lib.scopecheck.programs.chaos_controller_manager_test

import data.testing

_base := testing.needs({
	"image": "ghcr.io/chaos-mesh/chaos-mesh:v2.8.0",
	"env": [{"name": "NAMESPACE", "value": "demo"}, {"name": "CLUSTER_SCOPED", "value": "false"}, {"name": "TARGET_NAMESPACE", "value": "shop"}],
})

test_remote_clusters_reach_beyond_its_target if {
	{line | some line in _base; endswith(line, "cluster-wide")} == {
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
		"list,watch remoteclusters.chaos-mesh.org cluster-wide",
	}
}

test_older_versions_use_endpoints_and_a_config_map_lock if {
	older := testing.needs({"image": "ghcr.io/chaos-mesh/chaos-mesh:v2.1.0", "env": testing.env({"NAMESPACE": "demo"})})
	{line | some line in (older - _base); endswith(line, " in demo")} == {
		"create configmaps in demo",
		"list endpoints in demo",
		"optional watch endpoints in demo",
		"get,update configmaps named chaos-mesh in demo",
	}
}

test_finds_daemons_through_a_cache if {
	"get endpoints in default" in testing.needs({"image": "pingcap/chaos-mesh:v1.2.0"})
	"list endpoints in default" in testing.needs({"image": "pingcap/chaos-mesh:v2.0.0"})
}
