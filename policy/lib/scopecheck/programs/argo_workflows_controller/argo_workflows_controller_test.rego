package lib.scopecheck.programs.argo_workflows_controller_test

import data.testing

_base := testing.needs({
	"image": "quay.io/argoproj/workflow-controller:v3.5.0",
	"args": ["--namespaced", "--managed-namespace=shop"],
	"config_maps": {"workflow-controller-configmap": {}},
})

test_only_its_settings_and_lock_stay_at_home if {
	{line | some line in _base; not endswith(line, " in shop")} == {
		"create leases.coordination.k8s.io in demo",
		"get configmaps named workflow-controller-configmap in demo",
		"get,update leases.coordination.k8s.io named workflow-controller in demo",
	}
}

test_the_instance_id_names_the_lease if {
	needs := testing.needs({
		"image": "quay.io/argoproj/workflow-controller:v3.5.0",
		"args": ["--namespaced", "--managed-namespace=shop"],
		"config_maps": {"workflow-controller-configmap": {"config": "instanceID: blue"}},
	})
	needs - _base == {"get,update leases.coordination.k8s.io named workflow-controller-blue in demo"}
	_base - needs == {"get,update leases.coordination.k8s.io named workflow-controller in demo"}
}

test_settings_as_separate_keys if {
	needs := testing.needs({
		"image": "quay.io/argoproj/workflow-controller:v3.5.0",
		"args": ["--namespaced", "--managed-namespace=shop"],
		"config_maps": {"workflow-controller-configmap": {"instanceID": "blue", "persistence": "mysql: {passwordSecret: {name: db}}"}},
	})
	needs - _base == {
		"get secrets named db in demo",
		"get,update leases.coordination.k8s.io named workflow-controller-blue in demo",
	}
	_base - needs == {"get,update leases.coordination.k8s.io named workflow-controller in demo"}
}

test_an_absent_config_map_hides_the_lease_name if {
	needs := testing.needs({"image": "quay.io/argoproj/workflow-controller:v3.5.0", "args": ["--namespaced", "--managed-namespace=shop"]})
	needs - _base == {"get,update leases.coordination.k8s.io named * in demo"}
	_base - needs == {"get,update leases.coordination.k8s.io named workflow-controller in demo"}
}

test_version_2_elects_no_leader if {
	count([line | some line in testing.needs({"image": "quay.io/argoproj/workflow-controller:v2.12.0"}); contains(line, "leases")]) == 0
}

test_reloading_can_be_turned_off if {
	changes := testing.changes({"image": "argoproj/workflow-controller:v4.1.2"}, {"env": testing.env({"WATCH_CONTROLLER_SEMAPHORE_CONFIGMAPS": "false"})})
	changes == {"- optional watch configmaps named workflow-controller-configmap in demo"}
}

test_locks_in_a_database if {
	"optional get secrets named locks in demo" in testing.needs({
		"image": "argoproj/workflow-controller:v3.7.0",
		"config_maps": {"workflow-controller-configmap": {"synchronization": "postgresql: {passwordSecret: {name: locks}}"}},
	})
}
