package lib.scopecheck.programs.argo_workflows_controller_test

import data.testing

_base := testing.needs({
	"image": "quay.io/argoproj/workflow-controller:v3.5.0",
	"args": ["--namespaced", "--managed-namespace=shop"],
	"config_maps": {"workflow-controller-configmap": {}},
})

test_namespaced if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"create pods in shop",
		"get configmaps named workflow-controller-configmap in demo",
		"get,update leases.coordination.k8s.io named workflow-controller in demo",
		"list,watch configmaps in shop",
		"list,watch pods in shop",
		"list,watch workflowartifactgctasks.argoproj.io in shop",
		"list,watch workflows.argoproj.io in shop",
		"list,watch workflowtaskresults.argoproj.io in shop",
		"list,watch workflowtasksets.argoproj.io in shop",
		"list,watch workflowtemplates.argoproj.io in shop",
		"optional create,delete persistentvolumeclaims in shop",
		"optional create,delete poddisruptionbudgets.policy in shop",
		"optional create,patch events in shop",
		"optional create,patch workflowtasksets.argoproj.io in shop",
		"optional delete,patch pods in shop",
		"optional delete,patch workflows.argoproj.io in shop",
		"optional deletecollection workflowtaskresults.argoproj.io in shop",
		"optional get secrets named argo-workflows-agent-ca-certificates in shop",
		"optional list,watch cronworkflows.argoproj.io in shop",
		"optional patch cronworkflows.argoproj.io in shop",
		"update workflows.argoproj.io in shop",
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

test_version_2_everywhere if {
	testing.needs({"image": "quay.io/argoproj/workflow-controller:v2.12.0"}) == {
		"create pods cluster-wide",
		"get configmaps named workflow-controller-configmap in demo",
		"list,watch pods cluster-wide",
		"list,watch workflows.argoproj.io cluster-wide",
		"list,watch workflowtemplates.argoproj.io cluster-wide",
		"optional create,delete persistentvolumeclaims cluster-wide",
		"optional create,delete poddisruptionbudgets.policy cluster-wide",
		"optional create,patch events cluster-wide",
		"optional delete,patch pods cluster-wide",
		"optional delete,patch workflows.argoproj.io cluster-wide",
		"optional list,watch cronworkflows.argoproj.io cluster-wide",
		"optional patch cronworkflows.argoproj.io cluster-wide",
		"update workflows.argoproj.io cluster-wide",
	}
}
