package lib.scopecheck.programs.pytorch_operator

import data.lib.scopecheck.told

program := {
	"name": "pytorch-operator",
	"images": ["kubeflow-images-public/pytorch-operator", "kubeflow/pytorch-operator"],
	"commands": ["pytorch-operator*", ""],
	"complete": false,
	"source": "https://github.com/kubeflow/pytorch-operator",
	"read": ["0.3.0", "0.4.0", "0.5.0", "0.5.1", "0.6.0", "0.7.0"],
	"files": ["cmd/pytorch-operator.*/app/server.go", "pkg/controller.*/pytorch/controller.go"],
}

needs := [
	{
		"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "name": "pytorchjobs.kubeflow.org", "since": "0.4.0",
		"before": "0.5.1", "if": told.command == "pytorch-operator.v1beta1",
		"why": "it gets its CRD at start-up and exits when that fails",
	},
	{"watch": ["pytorchjobs.kubeflow.org", "pods", "services"], "in": _watched, "why": "it runs PyTorchJobs"},
	{"verbs": ["create"], "on": ["pods", "services"], "in": _watched, "why": "it runs each replica in a pod, behind a Service"},
	{"lock": "endpoints", "name": "pytorch-operator", "in": told.values(["$KUBEFLOW_NAMESPACE"], ["default"])},
]

_watched := told.values(["--namespace"], [])
