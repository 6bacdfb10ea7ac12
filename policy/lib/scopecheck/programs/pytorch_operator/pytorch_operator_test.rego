package lib.scopecheck.programs.pytorch_operator_test

import data.testing

_base := testing.needs({
	"image": "gcr.io/kubeflow-images-public/pytorch-operator:v0.4.0",
	"command": ["/pytorch-operator.v1beta1"],
	"args": ["--namespace=shop"],
	"env": [{"name": "KUBEFLOW_NAMESPACE", "value": "demo"}],
})

test_gets_its_crd_even_when_narrowed if {
	_base == {
		"create endpoints in demo",
		"create pods in shop",
		"create services in shop",
		"get customresourcedefinitions.apiextensions.k8s.io named pytorchjobs.kubeflow.org cluster-wide",
		"get,update endpoints named pytorch-operator in demo",
		"list,watch pods in shop",
		"list,watch pytorchjobs.kubeflow.org in shop",
		"list,watch services in shop",
	}
}

test_version_0_5_1_does_not if {
	needs := testing.needs({
		"image": "gcr.io/kubeflow-images-public/pytorch-operator:v0.5.1",
		"command": ["/pytorch-operator.v1beta1"],
		"args": ["--namespace=shop"],
		"env": [{"name": "KUBEFLOW_NAMESPACE", "value": "demo"}],
	})
	needs - _base == set()
	_base - needs == {"get customresourcedefinitions.apiextensions.k8s.io named pytorchjobs.kubeflow.org cluster-wide"}
}
