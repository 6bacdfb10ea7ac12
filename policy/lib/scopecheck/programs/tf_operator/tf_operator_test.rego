package lib.scopecheck.programs.tf_operator_test

import data.testing

test_gets_its_crd_even_when_narrowed if {
	testing.needs({
		"image": "gcr.io/kubeflow-images-public/tf_operator:v0.4.0",
		"command": ["/opt/kubeflow/tf-operator.v1beta1"],
		"args": ["--namespace=shop"],
		"env": [{"name": "KUBEFLOW_NAMESPACE", "value": "demo"}],
	}) == {
		"create endpoints in demo",
		"create pods in shop",
		"create services in shop",
		"get customresourcedefinitions.apiextensions.k8s.io named tfjobs.kubeflow.org cluster-wide",
		"get,update endpoints named tf-operator in demo",
		"list,watch pods in shop",
		"list,watch services in shop",
		"list,watch tfjobs.kubeflow.org in shop",
	}
}

_base := testing.needs({"image": "gcr.io/kubeflow-images-public/tf_operator:v0.5.0", "command": ["/opt/kubeflow/tf-operator.v1beta2"]})

test_the_v1beta2_binary_of_0_5_0_does_not if {
	_base == {
		"create endpoints in default",
		"create pods cluster-wide",
		"create services cluster-wide",
		"get,update endpoints named tf-operator in default",
		"list,watch pods cluster-wide",
		"list,watch services cluster-wide",
		"list,watch tfjobs.kubeflow.org cluster-wide",
	}
}

test_the_v1beta1_binary_of_0_5_1_does if {
	needs := testing.needs({"image": "gcr.io/kubeflow-images-public/tf_operator:v0.5.1", "command": ["/opt/kubeflow/tf-operator.v1beta1"]})
	needs - _base == {"get customresourcedefinitions.apiextensions.k8s.io named tfjobs.kubeflow.org cluster-wide"}
	_base - needs == set()
}

test_version_0_5_2_does_not if {
	testing.needs({"image": "gcr.io/kubeflow-images-public/tf_operator:v0.5.2", "command": ["/opt/kubeflow/tf-operator.v1beta1"]}) == _base
}

test_later_versions_only_log_a_refusal if {
	needs := testing.needs({"image": "gcr.io/kubeflow-images-public/tf_operator:v1.1.0"})
	needs - _base == {"optional get customresourcedefinitions.apiextensions.k8s.io named tfjobs.kubeflow.org cluster-wide"}
	_base - needs == set()
}

test_the_dashboard_is_another_program if {
	testing.needs({"image": "gcr.io/kubeflow-images-public/tf_operator:v0.4.0", "command": ["/opt/tensorflow_k8s/dashboard/backend"]}) == set()
}
